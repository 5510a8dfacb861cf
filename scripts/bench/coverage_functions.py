"""Seeded functions in C and C++, for the coverage workloads."""

from random import Random

WORDS = """buffer stream file path port event listener factory matcher printer type name count index
range filter thread lock cache entry table parse write read find make reset format check visit token
scope layout frame""".split()
MACROS = """#pragma once
#define UNLIKELY(c) __builtin_expect(!!(c), 0)
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define CLAMP(v, low, high) MIN(MAX(v, low), high)
#define IN_RANGE(v, low, high) ((v) >= (low) && (v) <= (high))
#define CHECK(c) do { if (UNLIKELY(!(c))) return 0; } while (0)
#define TRACE(v) do { if (verbosity > 2) last_traced = (v); } while (0)
extern unsigned verbosity, last_traced;
"""
GLOBALS = "unsigned verbosity, last_traced;\n"


class Writer:
    """Writes bodies over `x`, `y` and the result `r`. Loops are short, and none calls another."""

    def __init__(self, seed: int, conditions: list[int], macros: float) -> None:
        self.random, self.conditions, self.macros, self.serial = Random(seed), conditions, macros, 0

    def name(self, words: int = 2) -> str:
        self.serial += 1
        return "_".join(self.random.sample(WORDS, words)) + str(self.serial)

    def condition(self, terms: int) -> str:
        pick, number = self.random.choice, self.random.randrange
        if terms > 1:
            left = number(1, terms)
            return f"({self.condition(left)} {pick(['&&', '||'])} {self.condition(terms - left)})"
        if self.random.random() < self.macros / 3:
            return f"IN_RANGE({pick('xy')} % 64, {number(20)}u, {number(20, 64)}u)"
        return pick(
            [
                f"x % {number(2, 9)} == 0",
                f"y & {1 << number(8)}",
                f"r % 97 > {number(97)}",
                "x > y",
                f"x == {number(1 << 20)}",
            ]
        )

    def block(self, size: int, depth: int = 1) -> list[str]:
        pick, number, lines = self.random.choice, self.random.randrange, []
        while size > 0:
            roll, inner = self.random.random(), number(1, min(size, 6) + 1)
            if depth > 4 or size < 2 or roll < 0.35:
                inner = 0
                if self.random.random() < self.macros:
                    lines.append(
                        pick(
                            [
                                "TRACE(r);",
                                f"CHECK(x != {number(1 << 20)});",
                                "r += MIN(x, y);",
                                "r += MAX(x, r);",
                                f"r ^= CLAMP(x, 3u, {number(9, 999)}u);",
                            ]
                        )
                    )
                else:
                    lines.append(
                        pick(
                            [
                                f"r = r * {number(3, 99)} + x;",
                                f"r ^= y >> {number(9)};",
                                "r += x - y;",
                            ]
                        )
                    )
                if number(8) == 0:
                    lines += ["", "// " + " ".join(self.random.sample(WORDS, 7))]
            elif roll < 0.78:
                lines += [
                    f"if ({self.condition(pick(self.conditions))}) {{",
                    *self.block(inner, depth + 1),
                ]
                if number(3) == 0:
                    lines += ["} else {", *self.block(1, depth + 1)]
                elif number(4) == 0:
                    lines.append("  return r;")
                lines.append("}")
            elif roll < 0.92:
                lines += [
                    f"for (unsigned i{depth} = 0; i{depth} < x % 4; ++i{depth}) {{",
                    *self.block(inner, depth + 1),
                    "}",
                ]
            else:
                lines.append(f"switch (x % {inner + 2}) {{")
                for case in range(inner):
                    lines += [
                        f"case {case}:",
                        *self.block(1, depth + 1),
                        *["  break;"] * (number(6) > 0),
                    ]
                lines += ["default:", "  r += 1;", "}"]
            size -= inner + 1
        return ["  " + line if line else "" for line in lines]

    def function(self, head: str, sizes: list[int], calls: tuple[str, ...] = ()) -> str:
        body = [
            "  unsigned r = y;",
            *(f"  {call}" for call in calls),
            *self.block(self.random.choice(sizes)),
        ]
        return "\n".join([f"{head}(unsigned x, unsigned y) {{", *body, "  return r;", "}", ""])


SMALL, MEDIUM, LARGE = (
    [0] * 12 + [1, 1, 2, 3, 4, 8],
    [1, 2, 3, 4, 6, 8, 12, 20, 45],
    [6, 10, 16, 25, 40, 120],
)
