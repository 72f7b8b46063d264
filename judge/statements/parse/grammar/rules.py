"""The one grammar to which the other modules here add their rules, and the words they all use."""

from judge.statements.parse.patterns import Grammar

GRAMMAR = Grammar()
define = GRAMMAR.define
words = GRAMMAR.words
rule = GRAMMAR.rule
table = GRAMMAR.table

words("AN", "a an")
words("EACH", "each every any all both")
words("ADVERB", "always also indeed all each both still initially actually necessarily strictly")
define("WILL", "will | shall | must | should | would | do | BE guaranteed to")
define("BE", "is | are | be | was | were")
define("IS", "[ADVERB] [WILL] [ADVERB] BE [ADVERB]")
define("AND", ", [and] | and")
define("OR", ", [or] | or")
define("AND_OR", ", [and/or] | and | or")
define("THE", "the | this | these | those | such | that")
define(
    "GIVEN",
    "given | described | specified | provided | listed | written | presented | represented",
    "mentioned | defined | recorded",
)
define(
    "INPUT",
    "[the/a/one/each] [single/given/standard] (input [data/file/set/test] | file)",
    "(a/one/each/the [single] | a single) test [file] !case",
)
define(
    "TESTS",
    "[input] (test [case/set] | case | data set | dataset | subtest | scenario)",
    "set of [the] (input/test [data] | data) | input [data] set",
)
define("IN_INPUT", "[GIVEN] in/of/on/within/from INPUT")
define("PER_TEST", "in/for/of/within/per (each/every/a/one/any/the) [single/given] TESTS")
define("RESPECTIVELY", "[,] respectively/correspondingly/accordingly")
