"""Every form of a statement gives the same plain text."""

import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from judge.core.errors import InputError
from judge.statements.markup import plain_text

CANONICAL = """## Input
The first line has n (1 <= n <= 2*10^5) — the length of a string of `a` and "b".
## Constraints
0 <= a_i, b_{i+1} < 10^{18}
u != v"""

MARKDOWN = r"""
### Input

The first line has $n$ ($1 \le n \le 2 \cdot 10^5$) — the length
of a string of `a` and “b”.

**Constraints**

- $0\leq a_{i},b_{i + 1}\lt 10^{18}$
- $u \neq v$
"""
HTML = r"""<!DOCTYPE html><title>Site</title><style>p {}</style><nav>Home</nav><!-- old -->
<div class="section-title">Input</div><p>The first line has $$$n$$$ (\(1 \le n \le 2 \times 10^5\))&nbsp;&mdash;
the length of a string of <span class="tex-font-style-tt">a</span> and «b».<img alt="x"><script>go()</script>
<h3>Constraints</h3><ul><li><span class="tex-span">0 ≤ <i>a</i><sub>i</sub>, b<sub>i + 1</sub> &lt; 10<sup>18</sup></span>
<li><var>u \ne v</var></ul>"""
LATEX = r"""\newcommand{\maxn}{2 \cdot 10^5} \def\range#1#2{1 \le #1 \le #2}
\InputFile % as usual
The first line has $n$ ($\range{n}{\maxn}$)~--- the \emph{length}
of a string of \texttt{a} and ``b''.
\section*{Constraints}
\begin{itemize} \item $0 \le a_i,\ b_{i+1} < 10^{18}$ \item \(u \not= v\) \end{itemize}"""
TYPED = """Input:
The first line has n (1≤n≤2·10⁵) - the length of a
string of `a` and "b".

Constraints
• 0 ≤ aᵢ,bᵢ₊₁ < 10^18
- u ≠ v
"""


def text_of(source, suffix=""):
    return plain_text(source, suffix).text


@pytest.mark.parametrize("suffix", ["", ".txt", "own"])
@pytest.mark.parametrize(
    ("source", "own"), [(MARKDOWN, ".md"), (HTML, ".html"), (LATEX, ".tex"), (TYPED, ".txt")]
)
def test_every_markup_gives_the_same_text(source, own, suffix):
    assert plain_text(source, suffix.replace("own", own)) == (CANONICAL, ())


@pytest.mark.parametrize(
    ("tex", "plain"),
    [
        (r"a_1,a_2,\ldots,a_n", "a_1, a_2, ..., a_n"),
        (r"a_{i, j} \geq -5", "a_{i,j} >= -5"),
        (r"1 \le \lvert s \rvert \le 10\,000", "1 <= |s| <= 10000"),
        (r"\frac{n \cdot (n - 1)}{2}", "(n*(n-1))/(2)"),
        (r"\min\left(a,b\right)", "min(a, b)"),
        (r"\lfloor x \rfloor + \lceil y \rceil", "floor(x)+ceil(y)"),
        (r"\displaystyle\sum\limits_{i = 1}^{N} a_i", "sum_{i=1}^N a_i"),
        (r"x \in \{0,1\}", "x in {0, 1}"),
        (r"a \bmod 2", "a mod 2"),
        (r"\mathrm{query}_Q", "query_Q"),
        (r"c = \texttt{a-b}", "c = `a-b`"),
        (r"n \le 1{,}000{,}000", "n <= 1000000"),
        (r"[0,100]", "[0, 100]"),
        (r"1,2,3", "1, 2, 3"),
        (r"\alpha < 100 000", "α < 100000"),
    ],
)
def test_formulas(tex, plain):
    assert text_of(f"Let ${tex}$ hold.", ".md") == f"Let {plain} hold."
    assert text_of(f"Let ${tex}$ hold.", ".tex") == f"Let {plain} hold."


@pytest.mark.parametrize(
    ("source", "suffix", "plain"),
    [
        ("> $N$\n> $A_1$ $\\ldots$ $A_N$\n> $:$", ".md", "N\nA_1 ... A_N\n..."),
        ("<pre><var>N</var>\n.\n<var>\\vdots</var></pre>", "", "N\n...\n..."),
        ("a | b\n--|--\n$n$ | 5", ".md", "a | b\nn | 5"),
        (r"\begin{tabular}{|l|l|} a & b \\ \hline $n$ & 5 \end{tabular}", ".tex", "a | b\nn | 5"),
        ("\\begin{verbatim}\n1 000\n50%\n\\end{verbatim} \\verb|$_|", ".tex", "1 000\n50%\n`$_`"),
        (r"Malm\"o \illustration{.3}{a.jpg}{Photo} costs \$5", ".tex", "Malmö\ncosts $5"),
        (r"\newcommand{\upto}[2][1]{$#1 \le #2$}\upto{n}, \upto[0]{m}", ".tex", "1 <= n, 0 <= m"),
        ("It costs $5 or $6. ![a](b.png) 2*n*m", ".md", "It costs $5 or $6. 2*n*m"),
        ("`a` - `z` - the letters", "", "`a`-`z` — the letters"),
        ("Entre\u0301e\n\x1b[32mn\x1b[0m", "", "## Entrée\nn"),
        ("Up to 100 000 or 1,000,000, not 0,100", "", "Up to 100000 or 1000000, not 0,100"),
        ("Входные данные\nx\nEntrée :\nx\nIndata\nx\n制約", "", "## Входные данные\nx\n## Entrée\nx\n## Indata\nx\n## 制約"),
        ('<span class="lang-ja"><p>制約</p></span><span class="lang-en"><p>Hello</p></span>', "", "Hello"),
        ("Input\nA query.\nExample\n# 1 2\n3", ".md", "## Input\nA query.\n## Example\n# 1 2\n3"),
    ],
)  # fmt: skip
def test_blocks_and_prose(source, suffix, plain):
    assert text_of(source, suffix) == plain


@pytest.mark.parametrize(
    "drawn",
    [
        '<span class="katex"><math><semantics><mi>x</mi><annotation encoding="application/x-tex">n \\le 10^5</annotation></semantics></math><span class="katex-html">n≤105</span></span>',
        '<span class="MathJax_Preview">n</span><span class="MathJax"><nobr>n≤105</nobr></span><script type="math/tex">n \\le 10^5</script>',
        '<mjx-container class="MathJax"><mjx-math>n</mjx-math><mjx-assistive-mml><math><mi>n</mi><mo>≤</mo><msup><mn>10</mn><mn>5</mn></msup></math></mjx-assistive-mml></mjx-container>',
    ],
)
def test_a_page_that_was_saved_after_its_formulas_were_drawn(drawn):
    assert text_of(f"<p>Let {drawn} hold.</p>") == "Let n <= 10^5 hold."


def test_a_formula_that_is_a_picture_is_noted():
    assert "pictures" in plain_text('<p>Let <img class="tex-formula" src="a.png"></p>').notes[0]


PASTED = """## Input
The first line has n and m (1 <= n <= 2*10^5, 0 <= m <= (n(n-1))/(2)).
Then come a_1, a_2, ..., a_n (-10^{18} <= a_i <= 2^{31}-1, a_i != a_{i+1}) and a table b_{i,j}.
## Output
Output x modulo 10^9+7, with an error of 10^{-6}."""
# What Chromium copies from a page with that statement.
KATEX = "Input\nThe first line has \nn\nn and \nm\nm (\n1\n≤\nn\n≤\n2\n⋅\n10\n5\n1≤n≤2⋅10 \n5\n , \n0\n≤\nm\n≤\nn\n(\nn\n−\n1\n)\n2\n0≤m≤ \n2\nn(n−1)\n\u200b\n ).\n\nThen come \na\n1\n,\na\n2\n,\n…\n,\na\nn\na \n1\n\u200b\n ,a \n2\n\u200b\n ,…,a \nn\n\u200b\n  (\n−\n10\n18\n≤\na\ni\n≤\n2\n31\n−\n1\n−10 \n18\n ≤a \ni\n\u200b\n ≤2 \n31\n −1, \na\ni\n≠\na\ni\n+\n1\na \ni\n\u200b\n \n\ue020\n=a \ni+1\n\u200b\n ) and a table \nb\ni\n,\nj\nb \ni,j\n\u200b\n .\n\nOutput\nOutput \nx\nx modulo \n10\n9\n+\n7\n10 \n9\n +7, with an error of \n10\n−\n6\n10 \n−6\n ."
MATHJAX_2 = "Input\nThe first line has n\n and m\n (1≤n≤2⋅105\n, 0≤m≤n(n−1)2\n).\n\nThen come a1,a2,…,an\n (−1018≤ai≤231−1\n, ai≠ai+1\n) and a table bi,j\n.\n\nOutput\nOutput x\n modulo 109+7\n, with an error of 10−6\n."
MATHJAX_3 = "Input\nThe first line has \n and \n (\n, \n \n).\n\nThen come \n (\n, \n) and a table \n.\n\nOutput\nOutput \n modulo \n, with an error of \n."
# The same, where the MathML for screen readers can be selected.
MATHJAX_2_AND_MATHML = "Input\nThe first line has n\nn\n and m\nm\n (1≤n≤2⋅105\n1\n≤\nn\n≤\n2\n⋅\n10\n5\n, 0≤m≤n(n−1)2\n0\n≤\nm\n≤\nn\n(\nn\n−\n1\n)\n2\n).\n\nThen come a1,a2,…,an\na\n1\n,\na\n2\n,\n…\n,\na\nn\n (−1018≤ai≤231−1\n−\n10\n18\n≤\na\ni\n≤\n2\n31\n−\n1\n, ai≠ai+1\na\ni\n≠\na\ni\n+\n1\n) and a table bi,j\nb\ni\n,\nj\n.\n\nOutput\nOutput x\nx\n modulo 109+7\n10\n9\n+\n7\n, with an error of 10−6\n10\n−\n6\n."
MATHML = "Input\nThe first line has \nn\n and \nm\n (\n1\n≤\nn\n≤\n2\n⋅\n10\n5\n, \n \n0\n≤\nm\n≤\nn\n(\nn\n−\n1\n)\n2\n).\n\nThen come \na\n1\n,\na\n2\n,\n…\n,\na\nn\n (\n−\n10\n18\n≤\na\ni\n≤\n2\n31\n−\n1\n, \na\ni\n≠\na\ni\n+\n1\n) and a table \nb\ni\n,\nj\n.\n\nOutput\nOutput \nx\n modulo \n10\n9\n+\n7\n, with an error of \n10\n−\n6\n."


@pytest.mark.parametrize("suffix", ["", ".md"])
def test_a_paste_from_katex_needs_no_guess(suffix):
    assert plain_text(KATEX, suffix) == (PASTED, ())


def test_tags_in_the_caption_of_a_pasted_picture_do_not_make_it_a_page():
    assert text_of(KATEX + "\nAt <var>9</var> and <var>10</var>").startswith(PASTED)


def test_a_paste_whose_lines_were_trimmed():
    trimmed = "\r\n".join(line.rstrip(" ") for line in KATEX.split("\n"))
    assert "(1 <= n <= 2*10^5, " in text_of(trimmed)
    assert "(-10^{18} <= a_i <= 2^{31}-1, " in text_of(trimmed)


@pytest.mark.parametrize("paste", [MATHJAX_2, MATHJAX_2_AND_MATHML, MATHML], ids=range(3))
def test_lost_exponents_are_guessed_and_noted(paste):
    text, notes = plain_text(paste)
    assert text == PASTED
    assert {"read 105 as 10^5", "read 231 as 2^31", "read 10-6 as 10^-6"} <= set(notes)


def test_a_paste_without_its_formulas_is_refused():
    with pytest.raises(InputError, match="save the page"):
        plain_text(MATHJAX_3)


@pytest.mark.parametrize(
    ("paste", "plain"),
    [
        ('Read "? k\n" and N(1≤N≤9;1≤k≤N)\n— the size\n.', 'Read "? k" and N (1 <= N <= 9; 1 <= k <= N) — the size.'),
        ("1\n≤\nx\n1≤x\n1\n1 \nx\nx\n3\n3\nSample Input\n3\n3", "1 <= x\n1 x\n3\n## Sample Input\n3\n3"),
        ("Read nn and aiai (1≤ai≤1051≤ai≤105).", "Read n and a_i (1 <= a_i <= 10^5)."),
        ("Read ui, vi (\u2009-\u2009109\u2009≤\u2009ui,\u2009vi\u2009≤\u2009100\u2009000).", "Read u_i, v_i (-10^9 <= u_i, v_i <= 100000)."),
        ("Read an array a1,…,an in room 105 (n≤1000).", "Read an array a_1, ..., a_n in room 105 (n <= 1000)."),
        ("1\n≤\nN\n≤\n10\n5\n1\n≤\nM\n≤\n9", "1 <= N <= 10^5\n1 <= M <= 9"),
    ],
)  # fmt: skip
def test_other_pastes(paste, plain):
    assert text_of(paste) == plain


@pytest.mark.parametrize("text", ["n ≤ 105, m ≤ 10^9", "n ≤ 105, m ≤ 10⁹", "n <= 105", "$n ≤ 105$"])
def test_a_number_stays_where_no_exponent_can_be_lost(text):
    found = plain_text(text)
    assert found.text.startswith("n <= 105")
    assert not found.notes


@pytest.mark.parametrize(
    ("source", "suffix", "message"),
    [
        ("word " * 20_000, "", "more than 50,000 characters"),
        ("a\n" * 6_000, ".md", "more than 5,000 lines"),
        ("<html>" + "<div>" * 1_000, "", "nested too deeply"),
        ("{" * 1_000, ".tex", "nested too deeply"),
        (r"\def\a{\a\a}\a", ".tex", "without end"),
        (r"\def\a#1{\a{#1#1}}\a x", ".tex", "without end"),
    ],
    ids=range(6),
)
def test_what_is_too_large_or_too_deep_is_refused(source, suffix, message):
    with pytest.raises(InputError, match=message):
        plain_text(source, suffix)


PIECES = r"""$ { } [ ] \( \) ^ _ ` # % & < > * \frac \def \newcommand \begin \end \verb \not \" \tt
    <p> </p> <var> <math> <msub> <tr> ≤ 10 5 a i , . ² Input &#xe000;7&#xe001;""".split()


@given(
    st.lists(st.sampled_from([*PIECES, " ", "\n", "\u200b", "\ue000"]), max_size=30),
    st.sampled_from(["", ".md", ".html", ".tex"]),
)
def test_broken_markup_still_gives_tidy_lines(pieces, suffix):
    with contextlib.suppress(InputError):
        lines = text_of("".join(pieces), suffix).splitlines()
        assert all(line and line == " ".join(line.split()) for line in lines)


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("1 <= n <= 2*10**5", "1 <= n <= 2*10^5"),
        (r"1 \le n \le 2 \cdot 10^5", "1 <= n <= 2*10^5"),
        (r"x_1,x_2,\dots,x_n \le \frac{n}{2}", "x_1, x_2, ..., x_n <= (n)/(2)"),
        ("INPUT FORMAT (file hay.in):", "## INPUT FORMAT"),
        ("OUTPUT FORMAT (print output to the terminal / stdout):", "## OUTPUT FORMAT"),
        ("+ x — raise it\n- x — lower it", "`+ x` — raise it\n`- x` — lower it"),
        ("- n — a size\n- k — a count", "n — a size\nk — a count"),
        ("1 ≤ a_i ≤ 220", "1 <= a_i <= 220"),
        ("1 ≤ n ≤ 105", "1 <= n <= 105"),
        ("1 ≤ n ≤ 105, 1 ≤ k ≤ 109", "1 <= n <= 10^5, 1 <= k <= 10^9"),
        ("1 ≤ n ≤ 2⋅105", "1 <= n <= 2*10^5"),
    ],
)
def test_typed_and_copied_notation(typed, plain):
    assert text_of(typed) == plain
