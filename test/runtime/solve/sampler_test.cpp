#include <gtest/gtest.h>

#include <bit>

#include "test/runtime/solve/guards.h"

namespace txsc::solve {
namespace {

const Guards::Variables ints{{"a", "Int"}, {"b", "Int"}, {"c", "Int"}};

/// Each guard gives 200 values, most of them distinct, without Z3.
void expectVaried(const Guards::Variables& variables, const std::vector<std::string>& texts,
                  std::string_view definitions = "") {
  Guards guards(variables, texts, {}, definitions);
  for (std::size_t number = 0; number < texts.size(); ++number) {
    const std::uint64_t calls = guards.solver.statistics().solverCalls;
    EXPECT_GT(guards.drawSet(200, number).size(), 120U) << texts[number];
    EXPECT_EQ(guards.solver.statistics().solverCalls, calls) << texts[number];
  }
}

/// The sampler proves by itself that no guard has a solution.
void expectRefuted(const Guards::Variables& variables, const std::vector<std::string>& texts) {
  Guards guards(variables, texts);
  for (std::size_t number = 0; number < texts.size(); ++number) {
    const std::uint64_t calls = guards.solver.statistics().solverCalls;
    EXPECT_EQ(guards.satisfiable(number), Answer::None) << texts[number];
    EXPECT_EQ(guards.solver.statistics().solverCalls, calls) << texts[number];
  }
}

TEST(Sampler, BuildsRecords) { expectVaried({{"p", "Parcel"}}, {"validParcel(p)", "not(validParcel(p))"}); }

TEST(Sampler, BuildsLists) {
  expectVaried({{"l", "List"}},
               {"sortedList(l)", "distinctList(l)", "listWithSum(l)", "sum(l) == 5", "sorted(l) /\\ (size(l) == 100)",
                "contains(3, l) /\\ not(sorted(l))", "size(l) > 30"});
}

TEST(Sampler, BuildsSearchTrees) {
  expectVaried({{"t", "Tree"}},
               {"searchTree(t)", "ordered(0, t, 100) /\\ isNode(t)", "ordered(0, t, 11) /\\ (size(t) == 10)"});
}

TEST(Sampler, ScansLongLists) {
  expectVaried({{"n", "Int"}}, {"member(n, multiplesOf7(20000))", "nonMember(n, multiplesOf7(5000))",
                                "filteredMember(n, multiplesOf7(5000))", "lookup(n, multiplesOf7(1000))"});
}

TEST(Sampler, JoinsTwoListsOfRecords) {
  Guards guards({{"p", "Pair"}, {"q", "Pair"}},
                {"has(pairs(2, 3000), p) /\\ has(pairs(1999, 3000), q) /\\ (first(p) == first(q))",
                 "has(pairs(2, 900), p) /\\ has(pairs(1999, 3000), q) /\\ (first(p) == first(q))"},
                {}, R"(
    TYPEDEF Pair ::= Pair { first, second :: Int } ENDDEF
    TYPEDEF Pairs ::= End | More { rest :: Pairs ; pair :: Pair } ENDDEF
    FUNCDEF has(l :: Pairs; p :: Pair) :: Bool ::= isMore(l) /\ (has(rest(l), p) \/ (p == pair(l))) ENDDEF
    FUNCDEF pairs(step, n :: Int) :: Pairs ::= IF n == 0 THEN End ELSE More(pairs(step, n - 1), Pair(step * n, n)) FI ENDDEF)");
  EXPECT_EQ(guards.drawSet(3), std::set<std::string>{"Pair(3998,1999), Pair(3998,2)"});
  EXPECT_EQ(guards.satisfiable(1), Answer::None);
  EXPECT_EQ(guards.solver.statistics().solverCalls, 0U);
}

TEST(Sampler, JoinsConditionsOnAString) {
  expectVaried(
      {{"s", "String"}},
      {"regexAndLength(s)", "between(10, fromString(s), 5000)",
       "(len(s) == 9) /\\ (at(s, 0) == at(s, 8)) /\\ (at(s, 1) == at(s, 7)) /\\ (at(s, 2) == at(s, 6))", "sameEnds(s)",
       "strinre(s, REGEX('[a-z]{3,6}')) /\\ not(strinre(s, REGEX('.*[aeiou].*')))",
       R"((takeWhile("a", s) == "aa") /\ (len(s) > 3))", R"(strinre(dropWhileNot(":", s), REGEX(':[0-9]{4}')))",
       "strinre(s, REGEX('(ab|cde|f)*')) /\\ ((len(s) % 7) == 3) /\\ (len(s) > 10)"});
}

constexpr std::string_view readers = R"(
    FUNCDEF weighed(s :: String; i :: Int) :: Int ::=
        IF i >= len(s) THEN 0 ELSE ((i + 1) * fromString(at(s, i))) + weighed(s, i + 1) FI ENDDEF
    FUNCDEF digits(s :: String; i :: Int) :: Int ::=
        IF i >= len(s) THEN 0 ELSE (IF strinre(at(s, i), REGEX('[0-9]')) THEN 1 ELSE 0 FI) + digits(s, i + 1) FI ENDDEF
    FUNCDEF ones(n :: Int) :: Int ::= IF n == 0 THEN 0 ELSE (n % 2) + ones(n / 2) FI ENDDEF)";

TEST(Sampler, MeetsChecksums) {
  expectVaried({{"s", "String"}}, {"strinre(s, REGEX('[0-9]{18}')) /\\ ((weighed(s, 0) % 97) == 1)"}, readers);
  expectVaried({{"n", "Int"}}, {"between(1, n, 4294967295) /\\ ((ones(n) % 2) == 0)"}, readers);
}

TEST(Sampler, UnfoldsAReaderWhoseConditionIsRare) {
  expectVaried({{"s", "String"}}, {"(len(s) == 14) /\\ (digits(s, 0) == 13)"}, readers);
}

// `ones` never ends on a negative number.
TEST(Sampler, AvoidsValuesOnWhichAReaderDoesNotEnd) {
  Guards guards({{"n", "Int"}}, {"ones(n) == 3"}, {}, readers);
  for (const std::string& number : guards.draw(10)) EXPECT_EQ(std::popcount(std::stoull(number)), 3) << number;
}

TEST(Sampler, AvoidsValuesOnWhichAReaderGrowsWithoutEnd) {
  Guards guards({{"s", "String"}}, {"doublings(s) == 2"}, {},
                "FUNCDEF doublings(s :: String) :: Int ::= IF len(s) == 8 THEN 0 ELSE 1 + doublings(s ++ s) FI ENDDEF");
  EXPECT_GT(guards.drawSet(20).size(), 10U);
}

TEST(Sampler, JoinsTwoLongRepeats) {
  expectVaried({{"s", "String"}},
               {"strinre(s, REGEX('[a-z0-9]{1,250}')) /\\ strinre(s, REGEX('([a-z]*[0-9]){200}[a-z]*'))"});
}

// Together these have an automaton of millions of states.
TEST(Sampler, ChecksARegexThatIsTooCostlyToJoin) {
  expectVaried({{"s", "String"}}, {"strinre(s, REGEX('[a-c]*a[a-c]{14}')) /\\ strinre(s, REGEX('.*b.{13}'))"});
}

TEST(Sampler, RelatesStrings) {
  expectVaried({{"s", "String"}, {"t", "String"}},
               {"concatenation(s, t)", R"((s == ("id-" ++ t)) /\ strinre(s, REGEX('[a-z]+-[0-9]{5}')))",
                "strinre(s, REGEX('[A-Z][a-z]*')) /\\ strinre(t, REGEX('[A-Z][a-z]*')) /\\ (at(s, 0) == at(t, 0))"});
}

TEST(Sampler, SolvesArithmetic) {
  expectVaried({{"n", "Int"}}, {"range(n)", "len(toString(n)) == 7", "residues(n)", "withDigitSum(n)", "prime(n)",
                                "(n % 1000003) == 17", "(n / 1000) == 77"});
  expectVaried({{"a", "Int"}, {"b", "Int"}},
               {"product(a, b)", "((1009 * a) + (2003 * b)) == 1", "b == ((a * a) + 1)", "abs(a - b) == 1000000"});
  expectVaried(ints, {"linearSum(a, b, c)", "rightTriangle(a, b, c)"});
}

TEST(Sampler, FindsTheOneValueThatIsLeft) {
  Guards guards({{"n", "Int"}}, {"between(1, n, 1001) /\\ not(contains(7 * n, multiplesOf7(1000)))",
                                 R"(toString(n) == "-123456789")", "contains(n, multiplesOf7(5000)) /\\ (n < 10)"});
  EXPECT_EQ(guards.drawSet(3, 0), std::set<std::string>{"1001"});
  EXPECT_EQ(guards.drawSet(3, 1), std::set<std::string>{"-123456789"});
  EXPECT_EQ(guards.drawSet(3, 2), std::set<std::string>{"7"});
  EXPECT_EQ(guards.solver.statistics().solverCalls, 0U);
}

TEST(Sampler, ProvesThatThereIsNoSolution) {
  expectRefuted(
      ints,
      {"(a > 3) /\\ (a < 4)", "contains(a, Nil)", "(2 * a) == ((2 * b) + 1)", "((a % 4) == 1) /\\ ((a % 2) == 0)",
       "(a * a) == 50", "between(1, a, 3000) /\\ not(contains(7 * a, multiplesOf7(3000)))", "(a < b) /\\ (b < (a + 1))",
       "(a == b) /\\ ((b - a) <> 0)", "(a / 0) == 1", "contains(a, multiplesOf7(3000)) /\\ ((a % 7) == 1)",
       "between(1, a, 2) /\\ between(1, b, 2) /\\ between(1, c, 2) /\\ distinct(Cons(a, Cons(b, Cons(c, Nil))))"});
  expectRefuted({{"m", "Move"}, {"l", "List"}, {"s", "String"}},
                {"IF isUp(m) THEN False ELSE up(m) > 0 FI", "not(isUp(m) \\/ isDown(m) \\/ isStay(m))", "size(l) < 0",
                 "isNil(l) /\\ (hd(l) == hd(l))", "strinre(s, REGEX('[a-z]+')) /\\ strinre(s, REGEX('[0-9]+'))",
                 "strinre(s, REGEX('(ab)*')) /\\ (len(s) == 3)"});
}

// The only Regex values are those that the model writes out.
TEST(Sampler, FindsNoValueOfASortWithoutValues) {
  const test::CompiledModel model("");
  values::Evaluator evaluator(model.compiled());
  Solver solver(evaluator, {});
  Random random(1);
  Bindings solution;
  EXPECT_EQ(solver.draw({}, std::vector{solver.unknown(0, ir::regexSort)}, random, solution), Answer::None);
}

TEST(Sampler, RepeatsASeedWhateverCameBefore) {
  const std::vector<std::string> texts{"listWithSum(l) /\\ contains(n, l) /\\ sameEnds(s)",
                                       "member(n, multiplesOf7(50)) /\\ sortedList(l) /\\ (len(s) < n)"};
  const Guards::Variables variables{{"l", "List"}, {"n", "Int"}, {"s", "String"}};
  Guards fresh(variables, texts);
  const Guards::Texts expected = fresh.draw(30);
  Guards used(variables, texts);
  used.draw(30, 1, 7);
  used.draw(30, 0, 8);
  EXPECT_EQ(used.draw(30), expected);
  used.evaluator.collect([](const values::Relocate&) {});
  EXPECT_EQ(used.draw(30), expected);
}

TEST(Sampler, DrawsTheSameWhereItRemembersItsFirstChoices) {
  // The first branch has no solution, which shows only after further choices.
  Guards guards(ints, {"IF a > 0 THEN ((b == a) \\/ (c == a)) /\\ between(1, a, 5) /\\ ((b * b) == 50) /\\ (c == b) "
                       "ELSE ((b < a) \\/ (b > 9)) /\\ ((c == 1) \\/ (c > b) \\/ (c == (a + b))) FI"});
  Guards::Texts afresh;
  for (std::uint64_t seed = 0; seed < 50; ++seed) {
    guards.evaluator.collect([](const values::Relocate&) {});
    afresh.push_back(guards.draw(1, 0, seed).front());
  }
  for (std::uint64_t seed = 0; seed < 50; ++seed) EXPECT_EQ(guards.draw(1, 0, seed).front(), afresh[seed]);
}

}  // namespace
}  // namespace txsc::solve
