#include "ir/formats.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <functional>

#include "frontend/frontend.h"
#include "ir/passes.h"

namespace txsc::ir {
namespace {

constexpr const char* everyConstruct = R"txs(
TYPEDEF List ::= Nil | Cons { head :: Int; tail :: List } ENDDEF
FUNCDEF sum ( l :: List ) :: Int ::= IF isNil(l) THEN 0 ELSE LET h = head(l) IN h + sum(tail(l)) NI FI ENDDEF
CHANDEF Channels ::= A :: Int; B :: String ENDDEF
PROCDEF p [ A :: Int; B :: String ] ( l :: List ) EXIT Int ::=
    A ? n [[ n > -123456789012345678901234567890 ]] >-> LET m = Cons(n, l) IN p [ A, B ] ( m ) NI
 ## [[ isCons(l) ]] =>> (B ? s [[ strinre(s, REGEX('[a-z]+')) ]] >-> EXIT ! sum(l) [>> A ! 1 >-> EXIT ! 2)
ENDDEF
MODELDEF M ::= CHAN IN A CHAN OUT B BEHAVIOUR
    p [ A, B ] ( Cons(1, Nil) ) >>> ACCEPT ? total IN HIDE [ H ] IN (H |[ H ]| (H >-> A ! total)) [>< (B ! "é\n" >-> EXIT) NI NI
ENDDEF
CNECTDEF Sut ::= CLIENTSOCK
    CHAN OUT A HOST "localhost" PORT 7890 ENCODE A ? n -> ! toString(n)
    CHAN IN B HOST "localhost" PORT 7890 DECODE B ! s <- ? s
ENDDEF
)txs";

Program programOf(const std::string& text) {
  frontend::Compilation compilation = frontend::compile({{"a.txs", text}}, {}, false);
  if (!compilation.program) throw std::invalid_argument(compilation.diagnostics);
  optimise(*compilation.program);
  return std::move(*compilation.program);
}

TEST(Serialising, GivesTheSameProgramBack) {
  const Program program = programOf(everyConstruct);
  const std::string bytes = serialise(program);
  const Program copy = deserialise(bytes);
  EXPECT_EQ(print(copy), print(program));
  EXPECT_EQ(serialise(copy), bytes);
  EXPECT_EQ(copy.sources.rows.at(0).text, everyConstruct);
  for (const Edge& edge : program.edges)
    EXPECT_EQ(textOf(copy.sources, copy.edges[program.edges.idOf(edge)].range), textOf(program.sources, edge.range));
}

TEST(Serialising, CompressesTheSources) {
  constexpr std::size_t padding = 100'000;
  EXPECT_LT(serialise(programOf(everyConstruct + std::string(padding, ' '))).size(), padding / 10);
}

TEST(Serialising, RefusesBytesThatWereCutShort) {
  const std::string bytes = serialise(programOf(everyConstruct));
  for (std::size_t size = 0; size < bytes.size(); size += 7)
    EXPECT_THROW(deserialise(std::string_view(bytes).substr(0, size)), std::runtime_error);
}

template <class Node>
Node& first(Program& program) {
  const auto holds = [](const Behaviour& behaviour) { return std::holds_alternative<Node>(behaviour.node); };
  return std::get<Node>(std::ranges::find_if(program.behaviours, holds)->node);
}

Edge& guardedEdge(Program& program) {
  return *std::ranges::find_if(program.edges, [](const Edge& edge) { return edge.guard.has_value(); });
}

Expr& first(Program& program, Op op) { return *std::ranges::find(program.expressions, op, &Expr::op); }

TEST(Verifying, NamesEachBrokenInvariant) {
  const std::vector<std::pair<std::function<void(Program&)>, std::string>> damages{
      {[](Program& p) { guardedEdge(p).guard = Formula{.kind = Formula::Kind::Unset, .sort = intSort}; },
       "a guard is not a Bool"},
      {[](Program& p) { guardedEdge(p).offers[0].items.clear(); }, "an offer does not match the sorts of its channel"},
      {[](Program& p) { guardedEdge(p).symbolic = false; }, "an edge is symbolic"},
      {[](Program& p) { guardedEdge(p).guard->arguments[0] = 99; }, "a slot is read but not bound"},
      {[](Program& p) { first<Instantiate>(p).arguments.clear(); }, "the arguments do not match"},
      {[](Program& p) { std::ranges::reverse(first<Instantiate>(p).channels); }, "the channels do not match"},
      {[](Program& p) { first<Enter>(p).location.index = 999; }, "an id lies outside its table"},
      {[](Program& p) { first<Hide>(p).first = 0; }, "a hidden channel takes the slot"},
      {[](Program& p) { first<Disable>(p).handler = first<Disable>(p).normal; }, "used in two places"},
      {[](Program& p) { first(p, Op::Add).operands.pop_back(); }, "wrong number of operands"},
      {[](Program& p) { first(p, Op::Add).op = Op::And; }, "an operand has the wrong sort"},
      {[](Program& p) { p.connections[0].ports[0].codec.clear(); }, "a codec does not match"},
  };
  for (const auto& [damage, message] : damages) {
    Program program = programOf(everyConstruct);
    damage(program);
    const std::vector<std::string> faults = verify(program);
    ASSERT_FALSE(faults.empty()) << message;
    EXPECT_TRUE(faults[0].starts_with("a.txs:") && faults[0].find(message) != std::string::npos) << faults[0];
    EXPECT_THROW(optimise(program), std::logic_error);
  }
}

TEST(Passes, CarryWhatIsReadAlongALongChain) {
  std::string chain;
  for (int step = 0; step < 20'000; ++step) chain += "A ! 1 >-> ";
  const Program program = programOf(
      "CHANDEF Channels ::= A, B, C :: Int ENDDEF MODELDEF M ::= CHAN IN A, B, C CHAN OUT "
      "BEHAVIOUR A ? read | C ? unread >-> " +
      chain + "B ! read ENDDEF");
  const auto carriesOnlyWhatIsRead = [](const Location& location) {
    return location.channels.size() == 2 && location.variables.size() == 1 && location.variables[0].name == "read";
  };
  EXPECT_EQ(std::ranges::count_if(program.locations, carriesOnlyWhatIsRead), 20'000);
}

}  // namespace
}  // namespace txsc::ir
