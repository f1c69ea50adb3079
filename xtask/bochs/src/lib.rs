//! What the programs in `bin` share. Each is an ordinary static Linux program that reads requests
//! from standard input, so that the same file runs as a process and on `rom.s`.

use sike_fp::{Arithmetic, Dispatch, Prime, Task};

#[cfg(feature = "adx")]
use sike_asm::adx::Adx as Token;
#[cfg(not(feature = "adx"))]
use sike_asm::ifma::Ifma as Token;

/// Runs every task on the back end under test, so that no other is compiled or can stand in.
#[derive(Clone, Copy, Debug)]
pub struct UnderTest(Token);

impl<P: Prime> Dispatch<P> for UnderTest
where
    Token: Arithmetic<P>,
{
    fn dispatch<T: Task<P>>(self, task: T) -> T::Output {
        task.run(self.0)
    }
}

/// Prints the name of the back end, and then gives the words of each line of input to `answer`.
pub fn serve(mut answer: impl FnMut(UnderTest, &[&str])) {
    let backend = UnderTest(Token::detect().expect("this CPU lacks the back end"));
    println!("{}", backend_name::<Token>());
    for line in std::io::stdin().lines() {
        let line = line.expect("requests are text");
        answer(backend, &line.split(' ').collect::<Vec<_>>());
    }
}

/// The name of a back end, taken from its type.
pub fn backend_name<B>() -> String {
    std::any::type_name::<B>().rsplit("::").take(1).collect::<String>().to_lowercase()
}
