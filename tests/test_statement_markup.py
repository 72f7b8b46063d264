"""Every form of a statement gives the same plain text."""

import pytest

from judge.shapes.statement.markup import plain_text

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
