"""Unicode's and LaTeX's many ways to print a symbol, reduced to the one that the grammar knows."""

import re
from typing import NamedTuple
from unicodedata import normalize

ALIKE = {
    "·": "⋅∙•",
    "*": "×∗",
    "/": "÷⁄∕",
    "-": "−–—‐‑",
    "'": "′’ʹ´",
    "||": "‖∥",
    "|": "∣",
    "<": "⟨〈\u2329",
    ">": "⟩〉\u232a",
    "T": "⊤⊺",
    "^T": "ᵀᵗ",
    "Σ": "∑",
    " sqrt ": "√",
    "→": "↦⟼⟶",
    "=": "≔≡≜",
    ",": ";",
    " ": "$&~\u2061\u2062",  # with the invisible operators of a copied equation
    "": "\u20d7\u200b",  # a vector's arrow, and a space of no width
}
CHARACTERS = {character: plain for plain, alike in ALIKE.items() for character in alike}

LATEX = {
    "·": "cdot bullet",
    "*": "times ast",
    "/": "div",
    "||": "| Vert",
    "|": "vert mid",
    "⟦": r"lVert lvert left\| left| left\Vert left\vert",
    "⟧": r"rVert rvert right\| right| right\Vert right\vert",
    "<": "langle",
    ">": "rangle",
    "{": "{ lbrace",
    "}": "} rbrace",
    "(": "begin{pmatrix} begin{bmatrix}",
    ")": "end{pmatrix} end{bmatrix}",
    ",": "\\",
    "T": "top intercal",
    "Σ": "sum",
    "≥": "ge geq",
    "→": "mapsto to rightarrow",
    "=": "equiv coloneqq triangleq",
    "\\frac": "frac tfrac dfrac",
    "φ": "phi varphi Phi",
    "π": "pi",
    "": "limits",
    " ": ", ; : ! ( ) [ ] quad qquad left right displaystyle big Big bigg Bigg bigl bigr Bigl Bigr "
    "biggl biggr Biggl Biggr nonumber notag",
}
COMMANDS = {f"\\{name}": plain for plain, names in LATEX.items() for name in names.split()}

GREEK = dict(
    zip(
        "alpha beta gamma delta epsilon eta theta kappa lambda mu nu rho sigma tau omega "  # noqa: SIM905
        "Gamma Lambda Sigma Omega".split(),
        "αβγδεηθκλμνρστωΓΛΣΩ",
        strict=True,
    )
)

FONT = (
    r"\\(?:math(?:bf|rm|sf|it|cal)|boldsymbol|bm|vec|underline|text(?:bf|rm)?|operatorname|bf|rm)"
)
# A 2×2 matrix, where spaces or & may part the entries. No entry has a point's letter, since
# φ(x) = [2 x1; 3 x2] is a column of two products.
ENTRY, LATEX_ENTRY = r"[^\s,;\[\]xyzuv]+?", r"(?:(?!\\\\|\\end)[^&])+"
GAP, ROW_END = r"(?:\s*,\s*|\s+)", r"\s*(?:;|\\\\)\s*"
DECIMAL = r"[-−]?[0-9.]+(?:/[0-9]+)?"
MATRICES = (
    rf"[\[(]\s*({ENTRY}){GAP}({ENTRY}){ROW_END}({ENTRY}){GAP}({ENTRY})\s*[\])]",
    rf"[\[(]\s*({DECIMAL})\s+({DECIMAL})\s+({DECIMAL})\s+({DECIMAL})\s*[\])]",  # pasted on one line
    rf"\[\s*\[\s*({ENTRY})\s+({ENTRY})\s*\][\s,]*\[\s*({ENTRY})\s+({ENTRY})\s*\]\s*\]",
    rf"\\begin\{{(?:\w*matrix|array\}}\{{\w+)\}}({LATEX_ENTRY})&({LATEX_ENTRY})"
    rf"\\\\({LATEX_ENTRY})&({LATEX_ENTRY})(?:\\\\\s*)?\\end\{{\w+\}}",
    rf"matrix\(c\(\s*{GAP.join([f'({ENTRY})'] * 4)}\s*\)[^()]*\)",  # R
)
MATRIX = re.compile("|".join(MATRICES))
PIECE = re.compile(
    rf"""
      (?P<matrix> {MATRIX.pattern} )
    | (?: {FONT} \s* \{{ | \{{ {FONT} \s+ ) \s* (?P<styled> \\?[\w']+ ) \s* \}}
    | (?<= [0-9] ) (?P<times> \s* x \s* ) (?= 10 [\^⁰¹²³⁴-⁹⁻] )
    | (?P<blank> {FONT} (?![A-Za-z]) | \\\s | \s | \\label \{{ [^{{}}]* \}}
               | \\ (?:begin|end) \{{ (?:equation|align|eqnarray|displaymath) \*? \}} )
    | \\ (?: tag\*? \{{ | eqno \s* \{{? \( ) (?P<tag> [\w.]+ ) \)? \}}?
    | (?P<prime> \^ \\prime | \^ \{{ (?: \\prime | ' ) \}} )
    | (?P<prime_transposed> \^ \{{ \\prime \s* (?: T | \\top ) \}} )
    | \\[td]?frac \s* (?P<digits> [0-9]{{2}} )
    | (?P<command> \\ (?: (?:left|right) (?: \\?\| | \\[Vv]ert ) | (?:begin|end) \{{\w+\}}
                        | sqrt\[ | [A-Za-z]+ | . ) )
    | (?P<square> [²³] (?! [⁰¹²³⁴-⁹] ) )
    | (?P<raised> [⁰¹²³⁴-⁹⁺⁻⁽⁾ⁱʲⁿᵈᵖ]+ )
    | (?P<vulgar> [¼-¾⅐-⅞] )
    | (?<= [^\s0-9.,(*×·⋅@/^+−–-] ) (?P<lowered> [₀-₉ᵢⱼₖₘₙ₌]+ )
    | .
    """,
    re.VERBOSE,
)


class Respelled(NamedTuple):
    """Plain text, and where in the typed text each of its characters, and its end, came from."""

    plain: str
    origins: list[int]

    def replaced(self, start: int, end: int, new: str) -> "Respelled":
        plain, origins = self
        return Respelled(
            plain[:start] + new + plain[end:],
            origins[:start] + [origins[start]] * len(new) + origins[end:],
        )

    def rotated(self, at: int, separator: str) -> "Respelled":
        """With the two sides of the one-character separator at `at` exchanged."""
        plain, origins = self
        return Respelled(
            plain[at + 1 :] + separator + plain[:at],
            [*origins[at + 1 :], *origins[:at], origins[-1]],
        )


def respelled(text: str) -> Respelled:
    pieces = [(_plain(match), match.start()) for match in PIECE.finditer(text)]
    origins = [start for plain, start in pieces for _character in plain]
    return Respelled("".join(plain for plain, _start in pieces), [*origins, len(text)])


def symbol(name: str) -> str:
    """One spelling for a constant's name: sigma_{0}, σ_0 and σ0 are all σ_0."""
    stem, index = re.findall(r"([^0-9_]*)(.*)", re.sub(r"[\s{}]", "", name))[0]
    return GREEK.get(stem, stem) + (index and "_" + index.lstrip("_"))


def _plain(found: re.Match[str]) -> str:
    piece = found[found.lastgroup or 0]
    letters = normalize("NFKC", piece).replace("−", "-")  # 𝐱, ₁ and ⁴ become x, 1 and 4
    match found.lastgroup:
        case "matrix":
            a, b, c, d = (respelled(entry).plain for entry in found.groups()[1:] if entry)
            if piece.startswith("matrix") and not re.search(r"byrow *= *T", piece):
                b, c = c, b  # R fills a matrix column by column
            return f"[[{a},{b}],[{c},{d}]]"
        case "styled":
            return f" {respelled(piece).plain}"
        case "blank":
            return " "
        case "tag":
            return f" ({piece})"
        case "prime":
            return "'"
        case "prime_transposed":
            return "'^T"
        case "digits":
            return f"({piece[0]}/{piece[1]})"
        case "command":  # \exp is exp and \gamma is gamma
            return COMMANDS.get(piece, f" {piece[1:]} " if piece[1:].isalpha() else piece)
        case "times":  # 3 x 10^-2
            return "*"
        case "square":
            return f"^{letters}"
        case "raised":
            return f"^{{{letters}}}"
        case "vulgar":  # 1½ is left as two numbers, to be refused rather than multiplied
            fraction = letters.replace("⁄", "/")
            is_mixed = re.search(r"(?<![\w^])[0-9]+ ?$", found.string[: found.start()])
            return f" {fraction}" if is_mixed else f"({fraction})"
        case "lowered":
            return f"_{{{letters}}}"
    return CHARACTERS.get(piece, letters)
