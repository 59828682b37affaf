"""Unicode's and LaTeX's many ways to print a symbol, reduced to the one that the grammar knows."""

import re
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
    "^2": "²",  # one at a time, so ²³ is ^2^3, as it is in scenes already saved
    "^3": "³",
    "Σ": "∑",
    " sqrt ": "√",
    "→": "↦⟼⟶",
    "=": "≔≡≜",
    ",": ";",
    "(1/2)": "½",
    "(1/4)": "¼",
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
    "→": "mapsto to rightarrow",
    "=": "equiv coloneqq triangleq",
    "\\frac": "frac tfrac dfrac",
    "φ": "phi varphi Phi",
    "π": "pi",
    "": "limits",
    " ": ", ; : ! ( ) [ ] quad qquad left right displaystyle big Big bigg Bigg bigl bigr Bigl Bigr "
    "biggl biggr Biggl Biggr",
}
COMMANDS = {f"\\{name}": plain for plain, names in LATEX.items() for name in names.split()}

FONT = (
    r"\\(?:math(?:bf|rm|sf|it|cal)|boldsymbol|bm|vec|underline|text(?:bf|rm)?|operatorname|bf|rm)"
)
PIECE = re.compile(
    rf"""
      (?: {FONT} \s* \{{ | \{{ {FONT} \s+ ) \s* (?P<styled> \\?[\w']+ ) \s* \}}
    | (?P<blank> {FONT} (?![A-Za-z]) | \\\s | \s )
    | (?P<prime> \^ \\prime | \^ \{{ (?: \\prime | ' ) \}} )
    | (?P<prime_transposed> \^ \{{ \\prime \s* (?: T | \\top ) \}} )
    | \\[td]?frac \s* (?P<digits> [0-9]{{2}} )
    | (?P<command> \\ (?: (?:left|right) (?: \\?\| | \\[Vv]ert ) | (?:begin|end) \{{\w+\}}
                        | sqrt\[ | [A-Za-z]+ | . ) )
    | (?P<raised> [²³]* [⁰¹⁴-⁹⁺⁻⁽⁾ⁱʲⁿᵈᵖ] [⁰¹²³⁴-⁹⁺⁻⁽⁾ⁱʲⁿᵈᵖ]* )
    | (?<= [^\s0-9.,(*×·⋅@/^+−–-] ) (?P<lowered> [₀-₉ᵢⱼₖₘₙ₌]+ )
    | .
    """,
    re.VERBOSE,
)


def respelled(text: str) -> tuple[str, list[int]]:
    """The plain text, and where in `text` each of its characters, and its end, came from."""
    pieces = [(_plain(match), match.start()) for match in PIECE.finditer(text)]
    origins = [start for plain, start in pieces for _character in plain]
    return "".join(plain for plain, _start in pieces), [*origins, len(text)]


def _plain(found: re.Match[str]) -> str:
    piece = found[found.lastgroup or 0]
    letters = normalize("NFKC", piece).replace("−", "-")  # 𝐱, ₁ and ⁴ become x, 1 and 4
    match found.lastgroup:
        case "styled":
            return f" {respelled(piece)[0]}"
        case "blank":
            return " "
        case "prime":
            return "'"
        case "prime_transposed":
            return "'^T"
        case "digits":
            return f"({piece[0]}/{piece[1]})"
        case "command":  # \exp is exp and \gamma is gamma
            return COMMANDS.get(piece, f" {piece[1:]} " if piece[1:].isalpha() else piece)
        case "raised":
            return f"^{{{letters}}}"
        case "lowered":
            return f"_{{{letters}}}"
    return CHARACTERS.get(piece, letters)
