#include "runtime/campaign/campaign.h"

#include <algorithm>

#include "runtime/campaign/crew.h"
#include "runtime/campaign/shrink/shrink.h"
#include "runtime/report/files.h"
#include "runtime/report/printable.h"
#include "runtime/run/log.h"

namespace txsc::campaign {
namespace {

using report::Status;

void check(const ir::Program& program, const Options& options) {
  if (options.jobs == 0 || options.shard == 0 || options.shard > options.shards)
    throw run::UsageError("a campaign needs a job, and a shard from 1 to their number");
  if (!options.replay.empty() && options.setup.role != run::Role::Tester)
    throw run::UsageError("--replay goes with `test`; `verify` checks a log against the model");
  run::requireOutputs(program, options.setup, options.timing);
  std::vector<std::string> inputs = filesOf(program);
  inputs.insert(inputs.end(), options.logs.begin(), options.logs.end());
  inputs.push_back(options.replay);
  checkOutputs({options.trace, options.reports.json, options.reports.junit, options.reports.html}, inputs);
}

class Campaign {
 public:
  Campaign(values::CompiledProgram compiled, const Options& options)
      : compiled_(compiled),
        options_(options),
        plan_(*compiled.program, options),
        ledger_(options, plan_),
        results_(ledger_.results()),
        evidence_(ledger_.evidence()) {}

  report::Results conduct() {
    const Clock::time_point start = Clock::now();
    std::vector<Harvest> harvests = runJobs(compiled_, options_, plan_, ledger_);
    results_.totals.time = Clock::now() - start;
    results_.totals.jobs = harvests.size();
    if (ledger_.booked() == 1 && results_.totals.steps == 0 && !evidence_.empty() && evidence_.front().obstacle)
      std::rethrow_exception(evidence_.front().obstacle);

    std::ranges::stable_sort(evidence_, report::outranks, &Evidence::finding);
    describeCall();
    for (Harvest& harvest : harvests) gather(harvest);
    try {
      // A file gets the trace as it was found, in case shrinking never ends. A stream can take only one.
      const bool isStreamed = report::isStream(options_.trace);
      if (!isStreamed) publishTrace(harvests);
      const bool hasShortTrace = shrinkFailures();
      if (isStreamed && !hasShortTrace) publishTrace(harvests);
      for (Evidence& each : evidence_) saveForReplay(each);
    } catch (const std::runtime_error& error) {
      addError(error.what());
    }
    for (Evidence& each : evidence_) results_.findings.push_back(std::move(each.finding));
    std::ranges::stable_sort(results_.findings, report::outranks);
    return std::move(results_);
  }

 private:
  void describeCall() {
    results_.sources = compiled_.program->sources;
    results_.isSuite = plan_.isSuite();
    results_.calls.push_back({ir::printable(options_.commandLine), options_.setup.model->name, options_.seed,
                              options_.shard, options_.shards, ledger_.wasInterrupted()});
    if (!plan_.isSuite()) return;
    for (std::uint64_t position = ledger_.booked(); position < plan_.size(); ++position) {
      const std::uint64_t number = plan_.numberAt(position);
      results_.tests.push_back(
          {plan_.nameOf(number), number, plan_.seedOf(number, 0), Status::Inconclusive, "the test was not run"});
    }
  }

  void gather(Harvest& harvest) {
    for (std::size_t i = 0; i < harvest.reachedAt.size(); ++i)
      if (harvest.reachedAt[i] >= ledger_.booked()) harvest.coverage.points[i].hits = 0;
    results_.coverage.merge(harvest.coverage);
    results_.totals.add(report::Totals{.solving = harvest.solving});
  }

  /// The trace is that of the first test that failed, else of the last.
  void publishTrace(std::vector<Harvest>& harvests) {
    if (ledger_.booked() == 0) return;
    const bool hasFailed = !evidence_.empty() && evidence_.front().finding.first.status >= Status::Error;
    const std::uint64_t number =
        hasFailed ? evidence_.front().finding.first.number : plan_.numberAt(ledger_.booked() - 1);
    for (Harvest& harvest : harvests)
      if (harvest.tracedNumber == number) harvest.trace->publish();
  }

  /// True if it has written a short trace.
  bool shrinkFailures() {
    if (!options_.restarts || options_.setup.role != run::Role::Tester || options_.leavesFailures) return false;
    bool hasShortTrace = false;
    const Clock::time_point deadline = Clock::now() + options_.shrinkTime;
    const auto failures =
        std::ranges::count(evidence_, Status::Fail, [](const Evidence& each) { return each.finding.first.status; });
    const bool keepsLikeness = failures > 1;
    for (std::ptrdiff_t i = 0; i < failures && !options_.isInterrupted(); ++i) {
      Evidence& failure = evidence_[i];
      if (!failure.finding.outcome.refusal) continue;
      const std::string likeness = failure.finding.first.likeness;
      shrink::shrink(compiled_, options_, (deadline - Clock::now()) / (failures - i), keepsLikeness, failure);
      for (report::Test& test : results_.tests)
        if (test.likeness == likeness) test.likeness = failure.finding.first.likeness;
      if (i > 0 || !failure.finding.shrinking->replayed || options_.trace.empty()) continue;
      save(failure.recording, options_.trace);
      hasShortTrace = true;
    }
    regroup();
    return hasShortTrace;
  }

  /// Failures that looked different as they were found may have shrunk to the same.
  void regroup() {
    const auto likeness = [](const Evidence& each) { return each.finding.first.likeness; };
    for (auto each = evidence_.begin(); each != evidence_.end();) {
      const auto like = std::ranges::find(evidence_.begin(), each, likeness(*each), likeness);
      if (like != each) like->finding.count += each->finding.count;
      each = like != each ? evidence_.erase(each) : each + 1;
    }
  }

  void saveForReplay(Evidence& failure) {
    report::Finding& finding = failure.finding;
    if (!options_.replayCommand || finding.first.status != Status::Fail || options_.setup.role != run::Role::Tester)
      return;
    std::string log;
    if (failure.recording.empty()) {
      // The system failed before the first step.
    } else if (&failure == &evidence_.front() && report::TraceFile::isReplayable(options_.trace)) {
      log = options_.trace;
    } else if (options_.restarts && failure.recording.front().number == 1) {
      log = report::makeTemporaryFile(".log");
      save(failure.recording, log);
    } else {
      return;
    }
    finding.replayCommand = options_.replayCommand(log, finding.first.seed);
  }

  void save(const Recording& recording, const std::string& path) {
    values::onLargeStack([&] {
      run::Engine engine(compiled_, options_.engine);
      report::TraceFile file(engine, *options_.setup.model, path);
      file.restart();
      for (const report::TraceStep& step : recording)
        file.step({.number = step.number, .direction = step.direction, .action = run::readAction(engine, step.action)});
      file.finish(true);
      file.publish();
    });
  }

  /// What was found is worth more than the trace that could not be written, so it is reported too.
  void addError(std::string_view message) {
    const std::string reason = report::printableLines(message);
    const report::Test& test = results_.tests.emplace_back(
        report::Test{.name = "trace", .status = Status::Error, .reason = reason, .likeness = "ERROR trace"});
    results_.findings.push_back({.first = test, .outcome = {.verdict = run::Verdict::Inconclusive, .reason = reason}});
  }

  values::CompiledProgram compiled_;
  const Options& options_;
  Plan plan_;
  Ledger ledger_;
  report::Results& results_;
  std::vector<Evidence>& evidence_;
};

}  // namespace

report::Results conduct(values::CompiledProgram compiled, const Options& options) {
  check(*compiled.program, options);
  return Campaign(compiled, options).conduct();
}

}  // namespace txsc::campaign
