"""Elaborates SystemVerilog with slang, whose arguments it takes, and refuses non-standard code.

IEEE 1800 lets an enum take only a value of its own type, or a cast. Neither slang nor Verilator
checks that for the parts of a concatenation, so this adds the rule.
"""

import shlex
import sys

from pyslang import ast
from pyslang.driver import Driver


def enums_in(target: ast.Expression) -> list[ast.Expression]:
    """The enums among the parts of an assignment's target, however deeply they are nested."""
    if isinstance(target, ast.ConcatenationExpression):
        return [enum for part in target.operands for enum in enums_in(part)]
    return [target] if target.type.isEnum else []


def concatenated_enums(driver: Driver, compilation: ast.Compilation) -> set[str]:
    """The file and line of each enum that is assigned through a concatenation."""
    sources = driver.sourceManager
    places: set[str] = set()

    def inspect(assignment: ast.AssignmentExpression) -> None:
        if isinstance(assignment.left, ast.ConcatenationExpression):
            for enum in enums_in(assignment.left):
                start = enum.sourceRange.start
                places.add(f"{sources.getFileName(start)}:{sources.getLineNumber(start)}")

    compilation.getRoot().visit(lookup_table={ast.ExpressionKind.Assignment: inspect})
    return places


def main() -> bool:
    """Whether the sources pass."""
    driver = Driver()
    driver.addStandardArgs()
    arguments = shlex.join(sys.argv)
    if not (
        driver.parseCommandLine(arguments) and driver.processOptions() and driver.parseAllSources()
    ):
        return False
    compilation = driver.createCompilation()
    driver.reportCompilation(compilation, True)
    places = concatenated_enums(driver, compilation)
    for place in sorted(places):
        print(f"{place}: error: an enum is assigned through a concatenation", file=sys.stderr)
    driver.runAnalysis(compilation)
    return driver.reportDiagnostics(True) and not places


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
