"""The classes of words that the tokeniser tells apart. Each word is given as its stem."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_SMALL_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve".split()
NUMBERS = {
    **{word: number for number, word in enumerate(_SMALL_NUMBERS)},
    "fifteen": 15,
    "sixteen": 16,
    "twenty": 20,
    "thirty": 30,
    "fifty": 50,
}
MAGNITUDES = {"hundred": 100, "thousand": 1000, "million": 10**6, "billion": 10**9}
_ORDINALS = "first second third fourth fifth sixth seventh eighth".split()
ORDINALS = {word: number for number, word in enumerate(_ORDINALS, 1)}

IRREGULAR_STEMS = {
    "vertices": "vertex",
    "vertexes": "vertex",
    "indices": "index",
    "indexes": "index",
    "matrices": "matrix",
    "zeroes": "zero",
    "people": "person",
    "children": "child",
    "leaves": "leaf",
    "does": "do",
    "goes": "go",
    "has": "have",
    "movies": "movie",
    "lies": "lie",
    "parentheses": "parenthesis",
}
NOT_PLURAL = _words("as is its his this was thus always besides perhaps ones plus minus yes")

# A sentence that has one of these promises something, so no description may pass over it.
PROMISING = _words(
    """guarantee guaranteed assume assumed ensure ensured promise promised
    always never"""
)
# These say what holds of values. A description may have them only where the grammar reads them.
RESTRICTING = _words(
    """distinct different differ unique equal identical coincide duplicate repeated twice
    sorted ordered increasing decreasing ascending descending nonincreasing nondecreasing
    nonascending nondescending clockwise counterclockwise chronological lexicographical
    even odd prime coprime divisible divisor divide nonnegative nonpositive nonzero nonempty
    less greater smaller larger bigger fewer longer shorter exceed exceeding least most
    permutation palindrome palindromic convex collinear disjoint intersect overlap balanced
    triangle polygon symmetric acyclic forest cactus bipartite valid correct regular except"""
)
# These tie a sentence together, and so are never its nouns.
FUNCTION_WORDS = _words(
    """a about above across after all along also among an and another any are as at be because been
    before being below between both but by can could do each either every few for from have he her
    here his how however i if in into is it its itself many may might more much must neither no none
    nor not of on once only or other otherwise over own per same several shall she should since so
    some such than that the their them themselves then there these they this those through to under
    unless until up was we were what when where whether which while who whose will with within
    without would you your exactly contain consist consisting containing follow given exist occur
    appear denote denoting represent representing describe describing adjacent consecutive
    neighboring neighbouring successive last next following pairwise inclusive respectively
    separated satisfy satisfying"""
)
