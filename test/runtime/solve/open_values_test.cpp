#include <gtest/gtest.h>

#include "test/runtime/solve/guards.h"

namespace txsc::solve {
namespace {

using Texts = std::multiset<std::string>;
const Guards::Variables pair{{"a", "Int"}, {"b", "Int"}};

/// The bindings of each case, with a `+` for each constraint in its residue.
Texts narrowed(Guards& guards, const std::vector<Value>& constraints) {
  Texts texts;
  const auto cases = guards.solver.narrow(constraints, guards.unknowns());
  if (!cases) return {"unknown"};
  for (const Case& found : *cases) texts.insert(guards.text(found.bindings) + std::string(found.residue.size(), '+'));
  return texts;
}

Texts narrowed(Guards& guards, std::size_t number) { return narrowed(guards, {guards.guard(number)}); }

TEST(Narrow, BindsWhatHasOneValueLeft) {
  Guards guards(pair, {"(a == 3) /\\ (b == (a * 2))", "((a * a) == 49) /\\ (a > 0) /\\ (b > a)",
                       "contains(a, multiplesOf7(3000)) /\\ ((a % 2999) == 5) /\\ (b == 0)",
                       "(a > b) /\\ (a == b) /\\ between(0, a, 9)"});
  EXPECT_EQ(narrowed(guards, 0), Texts{"3, 6"});
  EXPECT_EQ(narrowed(guards, 1), Texts{"7, _+"});
  EXPECT_EQ(narrowed(guards, 2), Texts{"9002, 0"});
  EXPECT_EQ(narrowed(guards, 3), Texts{});
  EXPECT_EQ(guards.solver.statistics().solverCalls, 0U);
}

TEST(Narrow, BindsStructuresAndStrings) {
  Guards guards({{"m", "Move"}, {"s", "String"}},
                {R"((up(m) == 4) /\ (("x" ++ s) == "xyz"))", "isStay(m) /\\ strinre(s, REGEX('on|off'))"});
  EXPECT_EQ(narrowed(guards, 0), Texts{"Up(4), \"yz\""});
  EXPECT_EQ(narrowed(guards, 1), (Texts{"Stay, \"on\"", "Stay, \"off\""}));
  EXPECT_EQ(guards.solver.statistics().solverCalls, 0U);
}

TEST(Narrow, SplitsFewValuesIntoCases) {
  Guards guards({{"flag", "Bool"}, {"n", "Int"}},
                {"contains(n, multiplesOf7(2))", "flag /\\ between(1, n, 17)", "flag == (n > 0)"});
  EXPECT_EQ(narrowed(guards, 0), (Texts{"True, 7", "True, 14", "False, 7", "False, 14"}));
  EXPECT_EQ(narrowed(guards, 1), Texts{"True, _+"});
  EXPECT_EQ(narrowed(guards, 2), (Texts{"True, _+", "False, _+"}));
}

TEST(Narrow, DropsConstraintsThatAreTrueOrRepeated) {
  Guards guards(pair, {"a > b", "b < a", "(a == a) \\/ (b > 0)"});
  EXPECT_EQ(
      narrowed(guards, {guards.guard(0), Value::boolean(true), guards.guard(1), guards.guard(2), guards.guard(0)}),
      Texts{"_, _+"});
}

TEST(OpenValues, AreSubstitutedAllAtOnce) {
  Guards guards(pair, {"(a - b) > 1"});
  const std::vector<Value> unknowns = guards.unknowns();
  const Value swapped = guards.solver.substitute(guards.guard(), {unknowns[1], unknowns[0]});
  EXPECT_EQ(guards.solver.describe(swapped, ir::boolSort), "(?1 - ?0) > 1");
  std::vector<Value> found;
  Solver::collectUnknowns(swapped, found);
  EXPECT_EQ(found, (std::vector{unknowns[1], unknowns[0]}));
  EXPECT_TRUE(guards.solver.substitute(swapped, {Value::small(1), Value::small(5)}).isTrue());
}

TEST(NoneExists, LimitsTheUnknownsThatStayFree) {
  Guards guards(pair, {"(0 < b) /\\ (b < a)", "a > 0", "a > 1"});
  const std::vector<Value> unknowns = guards.unknowns();
  const Value silence = guards.solver.noneExists({&unknowns[1], 1}, std::vector{guards.guard(0)});
  std::vector<Value> free;
  Solver::collectUnknowns(silence, free);
  EXPECT_EQ(free, std::vector{unknowns[0]});
  EXPECT_TRUE(guards.solver.substitute(silence, {Value::small(1)}).isTrue());
  EXPECT_TRUE(guards.solver.substitute(silence, {Value::small(2)}).isFalse());
  EXPECT_EQ(guards.solver.satisfiable(std::vector{silence, guards.guard(1)}), Answer::Found);
  EXPECT_EQ(guards.solver.satisfiable(std::vector{silence, guards.guard(2)}), Answer::None);

  const Value renamed = guards.solver.substitute(silence, {unknowns[1]});
  EXPECT_TRUE(guards.solver.substitute(renamed, {std::nullopt, Value::small(2)}).isFalse())
      << "the free unknown was captured";
}

TEST(NoneExists, ForcesNothingWhereAConstraintMayFail) {
  Guards guards(pair, {"((10 / a) * 0) == 0", "b == 1", "between(0, a, 1) /\\ between(1, b, 2)"});
  const auto no = [&](const std::vector<Value>& constraints) { return guards.solver.noneExists({}, constraints); };
  // With a = 0 the first guard fails, and so does not hold. Then b may be 2.
  const Value firstOrSecond = no({no({no({guards.guard(0)})}), no({guards.guard(1)})});
  EXPECT_EQ(narrowed(guards, {firstOrSecond, guards.guard(2)}), Texts{"_, _++"});
}

TEST(NoneExists, HoldsWhereTheConstraintFails) {
  Guards guards({{"l", "List"}}, {"hd(l) == hd(l)"});
  EXPECT_EQ(narrowed(guards, {guards.solver.noneExists({}, std::vector{guards.guard()})}).size(), 1U);
  Random random(1);
  Bindings solution;
  ASSERT_EQ(guards.solver.draw(std::vector{guards.solver.noneExists({}, std::vector{guards.guard()})},
                               guards.unknowns(), random, solution),
            Answer::Found);
  EXPECT_EQ(guards.text(solution), "Nil");
}

}  // namespace
}  // namespace txsc::solve
