"""Text without markup, which may have been copied from a page in a browser."""

from judge.statements.markup import paste_katex, paste_mathjax
from judge.statements.markup.lost_scripts import with_scripts
from judge.statements.markup.paste_mathml import lone_relations, with_symbols_joined


def _is_repaired(before: str, after: str) -> bool:
    """A repair fits the paste if it leaves few relations on lines of their own."""
    return 2 * lone_relations(after) <= lone_relations(before)


def repaired(text: str) -> tuple[str, tuple[str, ...]]:
    """The text as it would have been typed, and notes on what was guessed."""
    is_from_mathml = lone_relations(text) > 0  # Such a paste never keeps an exponent.
    if lone_relations(text) and _is_repaired(text, once := paste_mathjax.without_spelled(text)):
        text = once
    elif paste_katex.is_katex_paste(text):
        drawn = paste_katex.katex_repaired(text)
        if _is_repaired(text, drawn):
            return drawn, ()
        text = with_symbols_joined(text)
    else:
        paste_mathjax.check_has_formulas(text)
        text = paste_mathjax.without_doubles(text)
    text, notes = with_scripts(paste_mathjax.with_marked_ends(text), is_sure=is_from_mathml)
    return text.replace(paste_mathjax.FORMULA_END, ""), notes
