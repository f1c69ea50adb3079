//! The data flow of one block, in operations of Fp.

use super::encoding::{Operation, Register};
use std::collections::HashMap;

/// The index of the node that computes it.
pub(super) type Value = usize;

/// The wipe leaves this register zero, and nothing writes it.
pub(super) const ZERO: Register = Register::Scratch(0);
pub(super) const ONE: Register = Register::Scratch(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Node {
    /// What a register holds when the block starts.
    Input(Register),
    Apply(Operation, [Value; 2]),
}

#[derive(Debug, Default)]
pub(super) struct Graph {
    /// Operands come before their users.
    pub(super) nodes: Vec<Node>,
    /// The registers that outlast the block.
    pub(super) stores: HashMap<Value, Register>,
    /// Operations on bytes and on the rejection flag, which keep this order.
    pub(super) effects: Vec<Value>,
    /// Pairs of a written and a read window that a call may give the same slot.
    pub(super) aliases: Vec<(u8, u8)>,
    known: HashMap<Node, Value>,
}

impl Graph {
    pub(super) fn input(&mut self, register: Register) -> Value {
        self.shared(Node::Input(register))
    }

    /// The result of an operation without effects, reusing or sparing work where it can.
    pub(super) fn apply(&mut self, operation: Operation, a: Value, b: Value) -> Value {
        use Operation::{Add, Multiply, Subtract};
        let (zero, one) = (self.input(ZERO), self.input(ONE));
        match operation {
            Multiply if a == zero || b == zero => zero,
            Multiply if a == one => b,
            Multiply if b == one => a,
            Add if a == zero => b,
            Add | Subtract if b == zero => a,
            Add | Multiply => self.shared(Node::Apply(operation, [a.min(b), a.max(b)])),
            _ => self.shared(Node::Apply(operation, [a, b])),
        }
    }

    pub(super) fn effect(&mut self, operation: Operation, a: Value) -> Value {
        let value = self.unary(operation, a);
        self.effects.push(value);
        value
    }

    pub(super) fn store(&mut self, register: Register, mut value: Value) {
        if matches!(self.nodes[value], Node::Input(_)) || self.stores.contains_key(&value) {
            value = self.unary(Operation::Add, value);
        }
        self.stores.insert(value, register);
    }

    /// Whether writing `written` may destroy the input in `read`.
    pub(super) fn overwrites(&self, written: Register, read: Register) -> bool {
        match (written, read) {
            (
                Register::Window { window: a, offset: i },
                Register::Window { window: b, offset: j },
            ) => i == j && (a == b || self.aliases.contains(&(a, b))),
            _ => written == read,
        }
    }

    /// The operations that a store or an effect needs, in order.
    pub(super) fn needed(&self) -> Vec<(Value, Operation, [Value; 2])> {
        let mut is_needed = vec![false; self.nodes.len()];
        self.stores.keys().chain(&self.effects).for_each(|&value| is_needed[value] = true);
        let mut needed = Vec::new();
        for (value, node) in self.nodes.iter().enumerate().rev() {
            if let (&Node::Apply(operation, operands), true) = (node, is_needed[value]) {
                operands.iter().for_each(|&operand| is_needed[operand] = true);
                needed.push((value, operation, operands));
            }
        }
        needed.reverse();
        needed
    }

    fn unary(&mut self, operation: Operation, a: Value) -> Value {
        let zero = self.input(ZERO);
        self.nodes.push(Node::Apply(operation, [a, zero]));
        self.nodes.len() - 1
    }

    fn shared(&mut self, node: Node) -> Value {
        *self.known.entry(node).or_insert_with(|| {
            self.nodes.push(node);
            self.nodes.len() - 1
        })
    }
}
