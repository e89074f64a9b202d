// Campaigns in one process, against systems that are functions from a line to its answers.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <deque>
#include <set>

#include "runtime/campaign/campaign.h"
#include "test/support/compiled_model.h"

namespace txsc::campaign {
namespace {

using Lines = std::vector<std::string>;
/// Each life of the system is a fresh copy.
using Behaviour = std::function<Lines(const std::string&)>;

class FunctionWire : public connect::Wire {
 public:
  explicit FunctionWire(Behaviour behaviour) : behaviour_(std::move(behaviour)) {}

  void send(std::size_t /*link*/, std::string_view line) override {
    for (std::string& answer : behaviour_(std::string(line))) answers_.push_back(std::move(answer));
  }
  connect::Arrival receive(Duration /*patience*/) override {
    if (answers_.empty()) return {};
    connect::Arrival arrival{connect::Arrival::Kind::Line, 0, std::move(answers_.front())};
    answers_.pop_front();
    return arrival;
  }
  std::string nameOf(std::size_t /*link*/) const override { return "the function"; }

 private:
  Behaviour behaviour_;
  std::deque<std::string> answers_;
};

/// `definitions` has the sort `Request`, and the process `serve` with the parameters that `start` gives.
report::Finding shrunk(std::string_view definitions, std::string_view start, const Behaviour& behaviour) {
  const test::CompiledModel model(fmt::format(R"({}
    TYPEDEF Numbers ::= None | More {{ first :: Int; rest :: Numbers }} ENDDEF
    FUNCDEF has(n :: Int; l :: Numbers) :: Bool ::= isMore(l) /\ ((first(l) == n) \/ has(n, rest(l))) ENDDEF
    CHANDEF Channels ::= In :: Request; Out :: Int ENDDEF
    MODELDEF M ::= CHAN IN In CHAN OUT Out BEHAVIOUR serve [In, Out] ({}) ENDDEF
    CNECTDEF C ::= CLIENTSOCK
      CHAN OUT In HOST "localhost" PORT 1 ENCODE In ? r -> ! toString(r)
      CHAN IN Out HOST "localhost" PORT 1 DECODE Out ! fromString(s) <- ? s
    ENDDEF)",
                                              definitions, start));
  Options options{.setup = run::select(model.program(), {}, run::Role::Tester)};
  options.links = run::linksOf(model.program(), *options.setup.connection, {});
  options.launch = [&](unsigned, const std::atomic<bool>&) {
    return System{.wire = std::make_unique<FunctionWire>(behaviour)};
  };
  options.restarts = options.timing.keepsOrder = true;
  options.strategy = StrategyKind::Random;
  options.length.steps = 1'000'000;
  options.seed = 1;
  return conduct(model.compiled(), options).findings.at(0);
}

Lines inputsOf(const report::Finding& finding) {
  Lines inputs;
  for (const report::TraceStep& step : finding.trace)
    if (step.direction == run::Direction::In) inputs.push_back(step.line.value());
  return inputs;
}

long numberIn(const std::string& line) { return std::stol(line.substr(line.find('(') + 1)); }
Lines answer(long number) { return {std::to_string(number)}; }

constexpr std::string_view stack = R"(
  TYPEDEF Request ::= Push { n :: Int } | Pop | Ping ENDDEF
  PROCDEF serve [In :: Request; Out :: Int] (l :: Numbers) ::=
       In ? r [[ isPush(r) ]] >-> serve [In, Out] (More(n(r), l))
    ## [[ isMore(l) ]] =>> In ! Pop >-> Out ! first(l) >-> serve [In, Out] (rest(l))
    ## In ! Ping >-> Out ! 0 >-> serve [In, Out] (l)
  ENDDEF)";

/// `fault` sees the stack after each request, and may change the answers.
Behaviour stackWith(std::function<void(const std::string&, const std::vector<long>&, Lines&)> fault) {
  return [fault = std::move(fault), numbers = std::vector<long>()](const std::string& line) mutable {
    Lines answers = line == "Ping" ? answer(0) : line == "Pop" ? answer(numbers.back()) : Lines();
    if (line == "Pop") numbers.pop_back();
    if (line.starts_with("Push")) numbers.push_back(numberIn(line));
    fault(line, numbers, answers);
    return answers;
  };
}

TEST(Shrinking, FindsTheShortestWayToADeepState) {
  const auto finding = shrunk(stack, "None", stackWith([](const auto& line, const auto& numbers, Lines& answers) {
                                if (line == "Pop" && numbers.size() == 99) answers.clear();
                              }));
  EXPECT_GT(finding.shrinking->inputsBefore, 1000U);
  EXPECT_EQ(finding.shrinking->inputsAfter, 101U);
  EXPECT_EQ(finding.outcome.refusal->kind, run::Refusal::Kind::Silence);
}

TEST(Shrinking, KeepsTheCyclesThatAHiddenCounterNeeds) {
  const auto finding =
      shrunk(stack, "None", stackWith([pops = 0](const auto& line, const auto&, Lines& answers) mutable {
               if (line == "Pop" && ++pops == 150) answers.push_back("1");
             }));
  EXPECT_EQ(finding.shrinking->inputsAfter, 300U);
}

TEST(Shrinking, KeepsOneLongCycle) {
  const auto finding =
      shrunk(stack, "None", stackWith([wasFull = false](const auto& line, const auto& numbers, Lines& answers) mutable {
               wasFull |= numbers.size() == 30;
               if (line == "Ping" && wasFull && numbers.empty()) answers = answer(1);
             }));
  EXPECT_EQ(finding.shrinking->inputsAfter, 61U);
}

TEST(Shrinking, HasTheStartOfALongRun) {
  std::optional<long> firstEver;
  bool hasFailed = false;
  const auto fault = [&, requests = 0, hasFirst = false](const auto& line, const auto& numbers,
                                                         Lines& answers) mutable {
    if (!firstEver && !numbers.empty() && std::abs(numbers.back()) > 1000) firstEver = numbers.back();
    hasFirst |= !numbers.empty() && numbers.back() == firstEver;
    if ((++requests < 50'000 && !hasFailed) || line != "Ping" || !hasFirst) return;
    hasFailed = true;
    answers = answer(1);
  };
  const auto finding = shrunk(stack, "None", stackWith(fault));
  EXPECT_GE(finding.shrinking->inputsBefore, 50'000U);
  EXPECT_EQ(inputsOf(finding), (Lines{fmt::format("Push({})", firstEver.value()), "Ping"}));
}

TEST(Shrinking, SimplifiesARepeatedValueEverywhere) {
  const auto finding = shrunk(stack, "None", stackWith([](const auto& line, const auto& numbers, Lines& answers) {
                                const auto isTwin = [](long left, long right) { return left == right && left > 41; };
                                if (line == "Ping" && std::ranges::adjacent_find(numbers, isTwin) != numbers.end())
                                  answers = answer(1);
                              }));
  EXPECT_EQ(inputsOf(finding), (Lines{"Push(42)", "Push(42)", "Ping"}));
}

TEST(Shrinking, FollowsTicketsThatDifferInEachLife) {
  long tickets = 1000;
  const auto finding = shrunk(R"(
    TYPEDEF Request ::= Open | Use { ticket :: Int } ENDDEF
    PROCDEF serve [In :: Request; Out :: Int] (l :: Numbers) ::=
         In ! Open >-> Out ? t [[ not(has(t, l)) ]] >-> serve [In, Out] (More(t, l))
      ## In ? r [[ isUse(r) /\ has(ticket(r), l) ]] >-> Out ! 0 >-> serve [In, Out] (l)
    ENDDEF)",
                              "None", [&, uses = std::multiset<long>(), opens = 0](const std::string& line) mutable {
                                if (line == "Open") return answer(tickets += ++opens);
                                uses.insert(numberIn(line));
                                return answer(opens > 2 && uses.count(numberIn(line)) == 5 ? 1 : 0);
                              });
  EXPECT_EQ(finding.shrinking->inputsAfter, 8U);
}

TEST(Shrinking, AddsUpInputsWhereATotalMatters) {
  const auto finding =
      shrunk(R"(
    TYPEDEF Request ::= Add { n :: Int } ENDDEF
    PROCDEF serve [In :: Request; Out :: Int] (sum :: Int) ::=
      In ? r [[ (0 <= n(r)) /\ (n(r) <= 500) ]] >-> Out ! sum + n(r) >-> serve [In, Out] (sum + n(r))
    ENDDEF)",
             "0", [sum = 0L](const std::string& line) mutable { return answer((sum += numberIn(line)) % 10'000); });
  EXPECT_GT(finding.shrinking->inputsBefore, 40U);
  EXPECT_LE(finding.shrinking->inputsAfter, 30U);
}

TEST(Shrinking, MakesInputsAlikeAtOnceWhereTheModelRefusesSmallNumbers) {
  const auto finding = shrunk(R"(
    TYPEDEF Request ::= Add { n :: Int } ENDDEF
    PROCDEF serve [In :: Request; Out :: Int] () ::=
      In ? r [[ (1000 <= n(r)) /\ (n(r) <= 9000) ]] >-> Out ! 0 >-> serve [In, Out] ()
    ENDDEF)",
                              "", [count = 0](const std::string&) mutable { return answer(++count == 100 ? 1 : 0); });
  EXPECT_EQ(inputsOf(finding), Lines(100, "Add(1000)"));
  EXPECT_LT(finding.shrinking->restarts, 300U);
}

TEST(Shrinking, SimplifiesAtAnyDepth) {
  const auto finding = shrunk(R"(
    TYPEDEF Request ::= Order { name :: String; numbers :: Numbers; rush :: Bool } ENDDEF
    PROCDEF serve [In :: Request; Out :: Int] () ::=
      In ? r [[ strinre(name(r), REGEX('[a-z]{2,30}')) ]] >-> Out ! 0 >-> serve [In, Out] ()
    ENDDEF)",
                              "", [](const std::string& line) {
                                const bool isOdd = line.find('q') != std::string::npos;
                                return answer(isOdd && line.find(",More(-") != line.rfind(",More(-") ? 1 : 0);
                              });
  const Lines inputs = inputsOf(finding);
  ASSERT_EQ(inputs.size(), 1U);
  EXPECT_TRUE(inputs[0] == R"(Order("aq",More(-1,More(-1,None)),False))" ||
              inputs[0] == R"(Order("qa",More(-1,More(-1,None)),False))")
      << inputs[0];
}

TEST(Shrinking, CopesWithAFailureThatComesOnlyNowAndThen) {
  solve::Random random(5);
  const auto finding = shrunk(stack, "None", stackWith([&](const auto& line, const auto& numbers, Lines& answers) {
                                if (line == "Ping" && numbers.size() == 6 && random.oneIn(2)) answers = answer(1);
                              }));
  EXPECT_TRUE(finding.shrinking->replayed);
  EXPECT_LE(finding.shrinking->inputsAfter, 14U);
}

TEST(Shrinking, LeavesAFailureThatNeverComesAgain) {
  int pings = 0;
  const auto finding = shrunk(stack, "None", stackWith([&](const auto& line, const auto&, Lines& answers) {
                                if (line == "Ping" && ++pings == 20) answers = answer(1);
                              }));
  EXPECT_EQ(finding.shrinking->end, report::Shrinking::End::NotReproduced);
  EXPECT_FALSE(finding.shrinking->replayed);
  EXPECT_EQ(std::ranges::count(inputsOf(finding), "Ping"), 20);
}

}  // namespace
}  // namespace txsc::campaign
