// Whole runs of a `Specification`.
#include <sys/wait.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <future>
#include <thread>

#include "adder.h"
#include "small_models.h"
#include "test/tools/embed/systems.h"

namespace txsc::embed_test {
namespace {

using namespace std::chrono_literals;

TEST(Runs, ASoundSystemPassesWithoutWaitingAndNothingIsPrinted) {
  testing::internal::CaptureStdout();
  testing::internal::CaptureStderr();
  const Result result = adder_specification().test({.steps = 1000, .quiescence = 24h, .ioTime = 24h}, adder());
  adder_specification().test({}, adder(0));
  EXPECT_EQ(testing::internal::GetCapturedStdout() + testing::internal::GetCapturedStderr(), "");
  EXPECT_EQ(result, pass);
  EXPECT_EQ(result.steps, 1000U);
  EXPECT_TRUE(holds(result.summary, "1000 steps in"));
}

TEST(Runs, AFailureIsShrunkThroughReset) {
  const Result result = adder_specification().test({.steps = 10000, .seed = 1}, adder(1000));
  ASSERT_EQ(result, fail);
  EXPECT_TRUE(holds(result.explanation, "Shrunk from"));
  ASSERT_EQ(result.trace.size(), 2U);
  EXPECT_TRUE(holds(result.trace[0], ".....1: IN: Act { { ( Action, [ "));
  EXPECT_TRUE(holds(result.trace[0], "(1001,0)"));
}

TEST(Runs, ASystemThatForksKeepsItsLine) {
  const System sound = adder();
  const auto input = [&](std::string_view channel, std::string_view line, const Outputs& outputs) {
    const pid_t child = fork();
    if (child == 0) _exit(line.back() == ')' ? 0 : 1);
    int status = -1;
    waitpid(child, &status, 0);
    if (status == 0) sound.input(channel, line, outputs);
  };
  EXPECT_EQ(adder_specification().test({.steps = 4}, System{.input = input}), pass);
}

TEST(Runs, WithoutResetThereIsOneRunAndNoShrinking) {
  const System system{.input = adder(1000).input};
  const Result result = adder_specification().test({.steps = 10000}, system);
  EXPECT_EQ(result, fail);
  EXPECT_FALSE(holds(result.explanation, "Shrunk"));
  EXPECT_TRUE(refuses([&] { adder_specification().test({.runs = 2}, system); }, "`reset`"));
}

TEST(Runs, ReportsAreWrittenAndATraceVerifiesAndReplays) {
  const std::filesystem::path folder = testing::TempDir() + "txsc-embed-" + std::to_string(getpid());
  std::filesystem::create_directory(folder);
  const Options options{.steps = 10000,
                        .trace = folder / "log",
                        .json = folder / "json",
                        .junit = folder / "xml",
                        .report = folder / "page.html"};
  EXPECT_EQ(adder_specification().test(options, adder(1000)), fail);
  for (const auto& [path, part] :
       {std::pair(options.json, "FAIL"), {options.junit, "<failure"}, {options.report, "<html"}})
    EXPECT_TRUE(holds((std::ostringstream() << std::ifstream(path).rdbuf()).str(), part));
  EXPECT_EQ(adder_specification().verify({}, {options.trace}), fail);
  EXPECT_EQ(adder_specification().test({.replay = options.trace}, adder()), pass);
  std::filesystem::remove_all(folder);
}

TEST(Runs, AnInconclusiveLogDoesNotHideTheFailureOfAnother) {
  const std::string stem = testing::TempDir() + "txsc-embed-" + std::to_string(getpid());
  const std::vector<std::string> logs{stem + "-input.log", stem + "-output.log"};
  std::ofstream(logs[0]) << ".....1: Act { { ( Tick, [] ) } }\n.....2: Act { { ( Tick, [] ) } }\n";
  std::ofstream(logs[1]) << ".....1: Act { { ( Heads, [] ) } }\n";
  EXPECT_EQ(small_models_specification().verify({.model = "Coin"}, {logs[0]}), Verdict::Inconclusive);
  EXPECT_EQ(small_models_specification().verify({.model = "Coin"}, logs), fail);
  for (const std::string& log : logs) std::filesystem::remove(log);
}

TEST(Runs, ASeedRepeats) {
  const auto lines = [](std::uint64_t seed) {
    std::string all;
    adder_specification().step({.steps = 10, .seed = seed, .onLines = [&](std::string_view some) { all += some; }});
    return all;
  };
  EXPECT_TRUE(holds(lines(1), "....10: Act"));
  EXPECT_EQ(lines(1), lines(1));
  EXPECT_NE(lines(1), lines(2));
}

TEST(Runs, NoInputOvertakesTheOutputsOfASynchronousSystem) {
  const System burst{.input = [](auto, auto, const Outputs& outputs) {
    for (int count = 1; count <= 40; ++count) outputs.send("Count", std::to_string(count));
  }};
  for (const Strategy strategy : {Strategy::Guided, Strategy::Random})
    EXPECT_EQ(small_models_specification().test({.model = "Burst", .steps = 2000, .strategy = strategy}, burst), pass);
}

TEST(Runs, ASystemMayAnswerLaterFromAnotherThread) {
  std::vector<std::jthread> threads;
  const auto input = [&](auto channel, auto line, const Outputs& outputs) {
    threads.emplace_back([channel = std::string(channel), line = std::string(line), outputs] {
      std::this_thread::sleep_for(1ms);
      adder().input(channel, line, outputs);
    });
  };
  EXPECT_EQ(adder_specification().test({.steps = 20, .quiescence = 1s}, {.input = input, .synchronous = false}), pass);
}

TEST(Runs, AnOutputOfAnEarlierLifeIsDropped) {
  std::optional<Outputs> earlier;
  System system = adder();
  system.reset = [&](const Outputs& outputs) {
    if (earlier) earlier->send("Result", "1");
    earlier = outputs;
  };
  EXPECT_EQ(adder_specification().test({.runs = 3}, system), pass);
}

TEST(Runs, AnExceptionFromTheSystemIsAFailure) {
  const Result result = adder_specification().test({}, {.input = [](auto...) { throw std::out_of_range("too far"); }});
  EXPECT_EQ(result, fail);
  EXPECT_TRUE(holds(result.line, "threw an exception: too far"));
}

TEST(Runs, ErrorsComeBackToTheCaller) {
  const Specification models = small_models_specification();
  EXPECT_TRUE(refuses([&] { models.step({.model = "Nothing"}); }, "the choices are Burst, Coin"));
  EXPECT_TRUE(refuses([&] { models.step({.model = "Faulty"}); }, "small-models.txs:"));
  EXPECT_TRUE(refuses([&] { models.step({.model = "Coin", .maxStates = 0}); }, "`maxStates`"));
  EXPECT_TRUE(refuses([&] { models.step({.model = "Coin", .json = "/no/such/folder/x"}); }, "/no/such/folder/x"));
  EXPECT_TRUE(refuses([&] { models.test({.model = "Coin"}, System()); }, "`input`"));
  EXPECT_TRUE(refuses([&] { models.test({.model = "Coin"}, answering("Edge")); }, "no output channel `Edge`"));
  EXPECT_TRUE(refuses([&] { adder_specification().test({.jobs = 2}, adder()); }, "one for each"));
  EXPECT_TRUE(
      refuses([&] { adder_specification().test({}, {adder().input, [](auto) { throw 1; }}); }, "`reset` threw"));
}

TEST(Runs, AnotherThreadCanStopThem) {
  std::atomic<bool> stop = false;
  System system = adder();
  system.reset = [&](const Outputs&) { stop = true; };
  EXPECT_EQ(adder_specification().test({.duration = 24h, .stop = &stop}, system), inconclusive);
}

TEST(Runs, TestersOfDifferentModelsShareAProcessAndItsSolver) {
  const System parrot{.input = [](auto, auto line, const Outputs& outputs) { outputs.send("Echo", line); }};
  std::vector<std::future<Result>> results;
  for (int pair = 0; pair < 2; ++pair) {
    results.push_back(std::async(std::launch::async, [] {
      return adder_specification().test({.steps = 10, .runs = 2, .alwaysSolve = true}, {adder(), adder()});
    }));
    results.push_back(std::async(std::launch::async, [&] {
      return small_models_specification().test({.model = "Parrot", .steps = 2000}, parrot);
    }));
  }
  for (std::future<Result>& result : results) EXPECT_EQ(result.get(), pass);
}

TEST(Runs, TheSystemMayBeOutsideTheProcess) {
  EXPECT_EQ(adder_specification().test({.start = "'" ADDER_SYSTEM "' {port}", .steps = 10, .quiescence = 1s}), pass);
}

TEST(Runs, ALibraryTellsWhatItWasMadeFrom) {
  EXPECT_TRUE(holds(adder_specification().version(), "Adder.txs\nProcessor: any x86-64"));
  EXPECT_TRUE(holds(std::string(Specification::licences()), "GNU LESSER GENERAL PUBLIC LICENSE"));
}

}  // namespace
}  // namespace txsc::embed_test
