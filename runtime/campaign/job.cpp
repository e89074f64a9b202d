#include "runtime/campaign/job.h"

#include <limits>

#include "runtime/campaign/shrink/renaming.h"
#include "runtime/run/simulator.h"
#include "runtime/run/stepper.h"
#include "runtime/run/tester.h"

namespace txsc::campaign {
namespace {

using report::Status;
using run::Role;

/// More than the tester goes back to find another order.
constexpr std::size_t stepsInMemory = 20'000;
constexpr std::uint64_t never = std::numeric_limits<std::uint64_t>::max();

/// Adds up the time that is spent on the wire.
class TimedWire : public connect::Wire {
 public:
  TimedWire(std::unique_ptr<Wire> wire, Duration& total) : wire_(std::move(wire)), total_(total) {}

  void send(std::size_t link, std::string_view line) override {
    const auto start = Clock::now();
    wire_->send(link, line);
    total_ += Clock::now() - start;
  }
  connect::Arrival receive(Duration patience) override {
    const auto start = Clock::now();
    connect::Arrival arrival = wire_->receive(patience);
    total_ += Clock::now() - start;
    return arrival;
  }
  std::string nameOf(std::size_t link) const override { return wire_->nameOf(link); }
  Duration timeToStart() const override { return wire_->timeToStart(); }

 private:
  std::unique_ptr<Wire> wire_;
  Duration& total_;
};

process::EngineOptions stoppedBy(const std::atomic<bool>& stop, process::EngineOptions options) {
  options.evaluation.interrupt = &stop;
  return options;
}

guide::Tracing tracingFor(const Options& options) {
  const bool isBareWalk = options.setup.role == Role::Alone && options.logs.empty() && !options.hasReports();
  return isBareWalk ? guide::Tracing::Sampled : guide::Tracing::EveryStep;
}

run::Outcome inconclusive(std::string reason) {
  return {.verdict = run::Verdict::Inconclusive, .reason = std::move(reason)};
}

void overrule(run::Outcome& outcome, run::Verdict verdict, std::string reason) {
  outcome.verdict = verdict;
  outcome.reason = std::move(reason);
}

/// A run sees only the wire, and not that the process behind it has crashed or never ran.
void noticeCrash(connect::SystemProcess& process, run::Outcome& outcome) {
  const bool broke = outcome.refusal && outcome.refusal->kind == run::Refusal::Kind::BrokenLink;
  if (!broke && outcome.verdict != run::Verdict::Pass) return;
  const std::optional<std::string> ending = process.ending(std::chrono::milliseconds(broke ? 200 : 0));
  if (!ending) return;
  // The shell's statuses for a command that it cannot run.
  if (outcome.steps <= 2 && (ending->ends_with(" status 126") || ending->ends_with(" status 127")))
    throw connect::ConnectError("the system " + *ending + "\n" + ir::printable(process.output()));
  if (!broke && !ending->ends_with(" status 0")) overrule(outcome, run::Verdict::Fail, "the system " + *ending);
}

}  // namespace

std::unique_ptr<run::Strategy> strategyFor(run::Engine& engine, const Options& options) {
  if (!options.replay.empty())
    return std::make_unique<shrink::RenamingReplay>(engine, *options.setup.model, run::readLog(engine, options.replay));
  const StrategyKind usual = options.setup.role == Role::Tester ? StrategyKind::Guided : StrategyKind::Random;
  if (options.strategy.value_or(usual) == StrategyKind::Random) return std::make_unique<run::RandomStrategy>();
  return guide::makeGuidedStrategy(options.engine.solving);
}

Job::Job(values::CompiledProgram compiled, const Options& options, const Plan& plan, Ledger& ledger, unsigned index,
         Gauges& gauges)
    : options_(options),
      plan_(plan),
      ledger_(ledger),
      index_(index),
      gauges_(gauges),
      length_(plan.length()),
      engine_(compiled, stoppedBy(gauges.stop, options.engine)),
      strategy_(strategyFor(engine_, options)),
      walk_(engine_, options.setup, *strategy_),
      meter_(guide::makeCoverageMeter(walk_, tracingFor(options))),
      printer_(
          engine_, [this](std::string_view lines) { ledger_.show(gauges_.position, lines); }, options.showsSteps),
      recorder_(engine_, options.restarts ? stepsInMemory : Recorder::shownSteps,
                options.restarts && !options.leavesFailures ? Recorder::Older::Kept : Recorder::Older::Dropped),
      isTracing_(!options.trace.empty()) {
  length_.interrupted = &gauges.stop;
  gauges.points = meter_->coverage().points.size();
  harvest_.reachedAt.resize(gauges.points, never);
  walk_.addObserver(*meter_);
  if (options.showsSteps || options.setup.purpose != nullptr) walk_.addObserver(printer_);
  if (options.setup.role != Role::Alone || options.hasReports()) walk_.addObserver(recorder_);
  if (options.listener.progress || plan.isSuite()) walk_.addObserver(*this);
  if (!isTracing_) return;
  // One job writes the file itself, so that there is a trace even if the tester is killed.
  using Place = report::TraceFile::Place;
  harvest_.trace = std::make_unique<report::TraceFile>(engine_, *options.setup.model, options.trace,
                                                       index == 0 ? Place::AtPath : Place::Aside);
  walk_.addObserver(*harvest_.trace);
}

Harvest Job::work() {
  while (const std::optional<std::uint64_t> position = ledger_.claim()) {
    gauges_.position.store(*position, std::memory_order_relaxed);
    Ending ending = test(plan_.numberAt(*position));
    noteCoverage(*position);
    if (ending.test.status >= Status::Error && std::exchange(isTracing_, false)) walk_.removeObserver(*harvest_.trace);
    ledger_.enter(*position, std::move(ending));
  }
  harvest_.solving = engine_.solver().statistics();
  harvest_.coverage = meter_->coverage();
  return std::move(harvest_);
}

Ending Job::test(std::uint64_t number) {
  Ending ending = attempt(number, plan_.seedOf(number, 0));
  for (std::uint64_t tries = 1; ending.test.status == Status::Missed && tries < options_.runs; ++tries) {
    const report::Totals earlier = ending.totals;
    ending = attempt(number, plan_.seedOf(number, tries));
    ending.totals.add(earlier);
  }
  return ending;
}

Ending Job::attempt(std::uint64_t number, std::uint64_t seed) {
  const Clock::time_point start = Clock::now();
  Ending ending;
  System system;
  run::Outcome outcome;
  Status status = Status::Error;
  std::exception_ptr obstacle;
  walk_.restart(seed, plan_.goalOf(number));
  recorder_.restart();
  if (isTracing_) harvest_.trace->restart();
  hasBegun_ = wasCutShort_ = false;
  try {
    try {
      outcome = conduct(number, system, ending.totals.waiting);
      if (system.process) noticeCrash(*system.process, outcome);
      status = judge(outcome);
    } catch (const values::ModelError& error) {
      outcome = {.verdict = run::Verdict::Inconclusive, .reason = error.what(), .place = error.range};
      outcome.steps = walk_.steps();
    }
    finish(number, outcome.refusal || status >= Status::Error);
  } catch (const std::runtime_error& error) {
    const bool isStopped = gauges_.stop && !hasBegun_;
    status = isStopped ? Status::Inconclusive : Status::Error;
    outcome = inconclusive(isStopped ? "interrupted" : error.what());
    outcome.steps = hasBegun_ ? walk_.steps() : 0;
    if (!isStopped) obstacle = std::current_exception();
  }

  ending.totals.add(outcome);
  ending.wasInterrupted = status == Status::Inconclusive && gauges_.stop;
  if (status > Status::Missed) {
    ending.evidence =
        std::make_unique<Evidence>(gatherEvidence(engine_, status, std::move(outcome), recorder_, system));
    ending.evidence->obstacle = obstacle;
    ending.test = ending.evidence->finding.first;
  } else {
    ending.test = {.status = status, .reason = std::move(outcome.reason), .steps = outcome.steps};
  }
  ending.test.seed = seed;
  ending.test.seconds = report::secondsOf(Clock::now() - start);
  return ending;
}

run::Outcome Job::conduct(std::uint64_t number, System& system, Duration& waiting) {
  const Role role = options_.setup.role;
  if (role != Role::Alone) {
    const Clock::time_point start = Clock::now();
    system = options_.launch(index_, gauges_.stop);
    waiting += Clock::now() - start;
    if (options_.engine.solving.timed) system.wire = std::make_unique<TimedWire>(std::move(system.wire), waiting);
    recorder_.restart();
  }
  hasBegun_ = true;
  if (role == Role::Tester) return run::Tester(walk_, *system.wire, options_.links, options_.timing).test(length_);
  if (role == Role::Simulator)
    return run::Simulator(walk_, *system.wire, options_.links, options_.timing).simulate(length_);
  if (options_.logs.empty()) return run::step(walk_, length_);
  run::LogReader log(engine_, options_.logs[number]);
  return run::verify(walk_, log, length_);
}

/// Adds what the goal of a run means to a suite.
Status Job::judge(run::Outcome& outcome) const {
  const bool ranToItsEnd = !outcome.refusal && !outcome.place.source && !gauges_.stop && !outcome.goals.empty();
  if (plan_.isSuite() && ranToItsEnd && outcome.verdict != run::Verdict::Fail) {
    const run::GoalStatus goal = outcome.goals.front().status;
    if (goal != run::GoalStatus::Hit &&
        (wasCutShort_ || (goal == run::GoalStatus::Live && outcome.verdict == run::Verdict::Pass))) {
      overrule(outcome, run::Verdict::Inconclusive, "a test of the suite was cut short (--steps, --duration)");
    } else if (goal == run::GoalStatus::Miss || goal == run::GoalStatus::Halted) {
      outcome.reason = "the goal was missed";
      return Status::Missed;
    }
  }
  return report::statusOf(outcome.verdict);
}

void Job::finish(std::uint64_t number, bool failed) {
  if (isTracing_) {
    harvest_.trace->finish(failed);
    harvest_.tracedNumber = number;
  }
  printer_.finish(failed);
}

void Job::noteCoverage(std::uint64_t position) {
  for (const auto& reached = meter_->reached(); covered_ < reached.size(); ++covered_)
    harvest_.reachedAt[reached[covered_]] = position;
}

void Job::step(const run::Step& step) {
  wasCutShort_ |= step.closing && walk_.goals().anyLive();
  constexpr auto relaxed = std::memory_order_relaxed;
  gauges_.steps.store(gauges_.steps.load(relaxed) + 1, relaxed);
  gauges_.covered.store(meter_->reached().size(), relaxed);
}

}  // namespace txsc::campaign
