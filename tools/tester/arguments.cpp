#include "tools/tester/arguments.h"

#include <CLI/CLI.hpp>
#include <charconv>

#include "runtime/explore/explore.h"
#include "tools/licences/licences.h"

namespace txsc::tester {
namespace {

run::Duration parseTime(const std::string& option, std::string_view text) {
  static const std::map<std::string_view, double> seconds{{"ms", 0.001}, {"s", 1}, {"m", 60}, {"h", 3600}};
  constexpr double longest = 1e9;
  double number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number, std::chars_format::fixed);
  const auto unit = seconds.find({end, text.end()});
  if (error != std::errc() || unit == seconds.end() || !(number >= 0 && number * unit->second < longest))
    throw CLI::ValidationError(option, "`" + std::string(text) + "` is not a time such as 500ms, 2s, 1.5m or 8h");
  return std::chrono::duration_cast<run::Duration>(std::chrono::duration<double>(number * unit->second));
}

/// Declares options under one heading of the help.
class Group {
 public:
  Group(CLI::App& app, std::string heading) : app_(app), heading_(std::move(heading)) {}

  template <class Target>
  CLI::Option* text(const std::string& name, Target& target, const std::string& type, const std::string& help) {
    return app_.add_option(name, target, help)->type_name(type)->group(heading_)->allow_extra_args(false);
  }
  CLI::Option* flag(const std::string& name, bool& target, const std::string& help) {
    return app_.add_flag(name, target, help)->group(heading_);
  }
  CLI::Option* each(const std::string& name, const std::string& type, const std::string& help,
                    std::function<void(const std::string&)> take) {
    const auto takeAll = [take = std::move(take)](const CLI::results_t& words) {
      for (const std::string& word : words) take(word);
      return true;
    };
    return app_.add_option(name, takeAll, help)->type_name(type)->group(heading_)->take_all();
  }
  template <class Number>
  CLI::Option* number(const std::string& name, Number least, const std::string& help, std::function<void(Number)> set) {
    return each(name, "N", help, [name, least, set = std::move(set)](const std::string& word) {
      Number number{};
      const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
      if (error != std::errc() || end != word.data() + word.size() || number < least)
        throw CLI::ValidationError(name, "`" + word + "` is not a whole number from " + std::to_string(least) + " to " +
                                             std::to_string(std::numeric_limits<Number>::max()));
      set(number);
    });
  }
  template <class Number>
  CLI::Option* count(const std::string& name, Number& target, const std::string& help) {
    return number<Number>(name, 1, help, [&target](Number value) { target = value; })
        ->default_str(std::to_string(target));
  }
  template <class Target>
  CLI::Option* time(const std::string& name, Target& target, const std::string& initial, const std::string& help) {
    return each(name, "TIME", help, [name, &target](const std::string& word) { target = parseTime(name, word); })
        ->default_str(initial);
  }

 private:
  CLI::App& app_;
  std::string heading_;
};

void declareNotices(CLI::App& app, const std::string& origin) {
  app.set_version_flag(
      "--version",
      origin + "Run with --licences for the terms of txsc and of the libraries inside, among them GMP (LGPL).",
      "Print what this tester was made from");
  app.add_flag_callback(
      "--licences", [] { throw CLI::CallForVersion(std::string(licences::text()), 0); },
      "Print the licences of what is inside");
}

void declareCommands(CLI::App& app, Arguments& arguments) {
  const auto declare = [&](const std::string& name, Command command, const std::string& help) {
    CLI::App* subcommand = app.add_subcommand(name, help)->group("Commands")->fallthrough();
    subcommand->set_help_flag();
    return subcommand->final_callback([&arguments, command] { arguments.command = command; });
  };
  declare("test", Command::Test, "Test a running system against the model (the default)");
  declare("step", Command::Step, "Walk the model alone");
  declare("simulate", Command::Simulate, "Play the system's part, until the other side closes the connection");
  declare("verify", Command::Verify, "Check the recorded steps of each LOG against the model")
      ->add_option("LOG", arguments.files)
      ->required();
  declare("merge", Command::Merge, "Join the results in each JSON file into one verdict and one set of reports")
      ->add_option("JSON", arguments.files)
      ->required();
  declare("explore", Command::Explore, "Build the state graph of the model, or of a machine");
  declare("generate", Command::Generate, "Write an offline test suite that covers every transition of the graph");
  declare("list", Command::List, "List the definitions inside");
  app.require_subcommand(0, 1);
}

void declareSelection(Group group, Arguments& arguments) {
  run::Selection& selection = arguments.selection;
  group.text("--model", selection.model, "NAME", "The MODELDEF; may be left out where one alone fits");
  group.text("--connection", selection.connection, "NAME", "The CNECTDEF; may be left out where one alone fits");
  group.text("--purpose", selection.purpose, "NAME", "A PURPDEF, whose goals steer the inputs");
  group.text("--machine", selection.machine, "NAME", "A machine of a Cord script, to explore or to steer by");
  group.text("--mapper", selection.mapper, "NAME", "A MAPPERDEF between the model and the connection");
}

void declareSystem(Group group, campaign::SystemOptions& systems) {
  group.text("--sut,--listen", systems.addresses, "[CHANNEL=]HOST:PORT",
             "Move all sockets so that the lowest port becomes PORT, or one channel's socket; repeatable");
  group.text("--start", systems.start, "COMMAND", "Start the system anew for each run; {port} becomes a free port");
  group.text("--stdio", systems.stdio, "COMMAND", "The same, talking on its standard input and output");
}

void declareCampaign(Group group, campaign::Options& options) {
  const auto setShard = [&](const std::string& word) {
    const char* last = word.data() + word.size();
    const auto [slash, error] = std::from_chars(word.data(), last, options.shard);
    if (error != std::errc() || *slash != '/' ||
        std::from_chars(slash + 1, last, options.shards) != std::from_chars_result{last, {}} || options.shard == 0 ||
        options.shard > options.shards)
      throw CLI::ValidationError("--shard", "`" + word + "` is not I/N with I from 1 to N");
  };
  group.count("--runs", options.runs, "Runs, with consecutive seeds; in a suite, tries for each goal");
  group.count("--jobs", options.jobs, "Runs at once, or threads that explore (default: all cores)")
      ->check(CLI::Range(1, 1024).description(""));
  group.each("--shard", "I/N", "Take every Nth run, from run I on", setShard);
  group.flag("--keep-going", options.keepsGoing, "Go on after a run that does not pass, and group like failures");
  group.flag("--no-shrink", options.leavesFailures, "Leave a failure as it was found");
  group.time("--shrink-time", options.shrinkTime, "45s", "How long failures are shrunk, with --start or --stdio");
}

void declareRuns(Group group, Arguments& arguments) {
  group.number<std::uint64_t>("--steps", 0, "Steps in a run: 100, unless there is a --duration, a --replay or a suite",
                              [&](std::uint64_t steps) { arguments.campaign.length.steps = steps; });
  group.time("--duration", arguments.campaign.length.duration, "", "Time for a run");
  group.number<std::uint64_t>("--seed", 0, "The same seed and the same outputs give the same inputs",
                              [&](std::uint64_t seed) { arguments.seed = seed; });
  group
      .each("--strategy", "guided|random", "How inputs are chosen; a test is guided unless told otherwise",
            [&](const std::string& word) {
              arguments.campaign.strategy =
                  word == "guided" ? campaign::StrategyKind::Guided : campaign::StrategyKind::Random;
            })
      ->check(CLI::IsMember({"guided", "random"}).description(""));
  group.text("--replay", arguments.campaign.replay, "FILE", "Send the inputs of a recorded log again");
  group.count("--int-range", arguments.campaign.engine.solving.intRange,
              "How far integers go where the model sets no bound");
  group
      .each("--solver", "always", "Leave out the sampler, so that Z3 finds every open value; for diagnosis",
            [&](const std::string&) { arguments.campaign.engine.solving.alwaysSolve = true; })
      ->check(CLI::IsMember({"always"}).description(""));
}

void declareTiming(Group group, Arguments& arguments) {
  run::Timing& timing = arguments.campaign.timing;
  const auto setQuiescence = [&](const std::string& word) {
    const std::size_t equals = word.find('=');
    const run::Duration time = parseTime("--quiescence", word.substr(equals + 1));
    if (time == run::Duration::zero()) throw CLI::ValidationError("--quiescence", "it has to be longer than 0");
    (equals == std::string::npos ? timing.quiescence : timing.channelQuiescence[word.substr(0, equals)]) = time;
  };
  group
      .each("--quiescence", "[CHANNEL=]TIME", "Silence that counts as no output, on all channels or on one",
            setQuiescence)
      ->default_str("2s");
  group.time("--io-time", timing.ioTime, "10ms", "How long an output that may be under way is awaited before an input");
  group.time("--connect-time", arguments.systems.wire.connectTime, "30s", "How long the other side may take to start");
  group.time("--send-time", arguments.systems.wire.sendTime, "10s", "How long the other side may refuse to read");
}

void declareOutput(Group group, Arguments& arguments) {
  group.flag("--quiet", arguments.quiet, "No step lines");
  group.text("--trace", arguments.campaign.trace, "FILE",
             "Write the steps; a name ending in .txs gives a process for a purpose");
  campaign::ReportPaths& reports = arguments.campaign.reports;
  group.text("--json", reports.json, "FILE", "Write the results for programs, and for `merge`");
  group.text("--junit", reports.junit, "FILE", "Write the results for CI");
  group.text("--report", reports.html, "FILE.html", "Write the results for people, as one page");
  group.flag("--stats", arguments.stats, "Show where the time went, and which guards reached the solver");
}

void declareExploring(Group group, ExploreRequest& request) {
  const auto count = [&](const std::string& name, std::optional<std::uint32_t>& target, const std::string& help) {
    return group.number<std::uint32_t>(name, 1, help, [&target](std::uint32_t value) { target = value; });
  };
  group.text("-o,--output", request.output, "FILE",
             "The graph as .dot, .svg, .html or .aut, or the suite as .txs or .cpp");
  count("--state-bound", request.bounds.stateBound, "States in the graph, in place of the switch StateBound");
  count("--step-bound", request.bounds.stepBound, "Transitions in the graph, in place of StepBound");
  count("--path-depth-bound", request.bounds.pathDepthBound,
        "Steps from the initial state, in place of PathDepthBound");
  count("--max-values", request.mostValues, "A parameter with no domain and more values gets boundary values")
      ->default_str(std::to_string(explore::Options().mostValues));
  group
      .each("--suite", "STRATEGY", "ShortTests or LongTests, in place of the machine's strategy",
            [&](const std::string& word) {
              request.suite = word == "LongTests" ? ir::SuiteStrategy::LongTests : ir::SuiteStrategy::ShortTests;
            })
      ->transform(CLI::IsMember({"ShortTests", "LongTests"}, CLI::ignore_case).description(""));
}

void declareLimits(Group group, Arguments& arguments) {
  process::EngineOptions& engine = arguments.campaign.engine;
  group.count("--max-states", engine.limits.states, "States that the model may be in at once");
  group.count("--max-internal-steps", engine.limits.internalSteps, "Internal steps in a row");
  group.count("--max-unfoldings", engine.limits.unfoldings, "Process calls with no action between them");
  group.count("--max-processes", engine.limits.processes, "Processes under one parallel operator");
  group.count("--max-depth", engine.evaluation.maxDepth, "Depth of recursion in functions");
  group
      .each("--max-eval-time", "TIME", "Time for one evaluation",
            [&](const std::string& word) {
              engine.evaluation.maxEvalTime =
                  std::chrono::ceil<std::chrono::milliseconds>(parseTime("--max-eval-time", word));
            })
      ->default_str(std::to_string(engine.evaluation.maxEvalTime.count() / 1000) + "s");
  group
      .number<std::uint32_t>("--max-memory", 16, "Megabytes for values, and as many for states",
                             [&](std::uint32_t megabytes) {
                               engine.limits.bytes = engine.evaluation.maxMemory = std::size_t{megabytes} << 20;
                             })
      ->default_str(std::to_string(engine.evaluation.maxMemory >> 20));
  group.count("--max-line", arguments.systems.wire.longestLine, "Bytes in a line from the other side");
  group.count("--solver-effort", engine.solving.effort, "Z3's resource limit for one question");
}

std::vector<std::string> wordsForReplay(const CLI::App& app) {
  std::vector<std::string> words;
  for (const CLI::Option* option : app.get_options()) {
    const std::string& group = option->get_group();
    const std::string name = option->get_name();
    if (group != "The system" && group != "Time" && group != "Limits" && name != "--connection" && name != "--mapper")
      continue;
    for (const std::string& value : option->results()) words.insert(words.end(), {name, value});
  }
  return words;
}

}  // namespace

std::variant<Arguments, int> parseArguments(const std::string& origin, int argc, const char* const* argv) {
  Arguments arguments;
  CLI::App app("A model-based tester, compiled by txsc.");
  app.footer("Exit status: 0 PASS, 1 FAIL, 2 could not run, 3 INCONCLUSIVE.");
  app.get_formatter()->column_width(36);
  app.get_formatter()->label("SUBCOMMAND", "COMMAND");
  app.failure_message([](const CLI::App*, const CLI::Error& error) {
    return "error: " + ir::printable(error.what()) + "\nRun with --help for the commands and options.\n";
  });
  declareNotices(app, origin);
  declareCommands(app, arguments);
  declareSelection({app, "What to run"}, arguments);
  declareSystem({app, "The system"}, arguments.systems);
  declareRuns({app, "Runs"}, arguments);
  declareCampaign({app, "Campaigns"}, arguments.campaign);
  declareTiming({app, "Time"}, arguments);
  declareOutput({app, "Output"}, arguments);
  declareExploring({app, "Graphs and suites"}, arguments.exploring);
  declareLimits({app, "Limits"}, arguments);
  try {
    app.parse(argc, argv);
    const bool explores = arguments.command == Command::Explore || arguments.command == Command::Generate;
    for (const std::string option : {"--json", "--junit", "--report", "--trace"})
      if (explores && app.count(option) > 0) throw CLI::ValidationError(option, "`explore` and `generate` write to -o");
    if (!explores && app.count("-o") > 0) throw CLI::ValidationError("-o", "it goes with `explore` and `generate`");
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }

  arguments.wordCount = argc - 1;
  arguments.wordsForReplay = wordsForReplay(app);
  arguments.campaign.engine.solving.timed = arguments.stats;
  if (app.count("--jobs") > 0) arguments.exploring.jobs = arguments.campaign.jobs;
  return arguments;
}

}  // namespace txsc::tester
