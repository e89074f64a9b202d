#pragma once

#include "runtime/campaign/ledger.h"
#include "runtime/guide/guide.h"
#include "runtime/report/step_printer.h"
#include "runtime/report/trace_file.h"

namespace txsc::campaign {

std::unique_ptr<run::Strategy> strategyFor(run::Engine& engine, const Options& options);

/// What a job and the thread that watches it share.
struct alignas(64) Gauges {
  std::atomic<bool> stop = false;
  std::atomic<std::uint64_t> position = 0;
  std::atomic<std::uint64_t> steps = 0;
  std::atomic<std::size_t> covered = 0;
  std::atomic<std::size_t> points = 0;
};

/// What is left of a job when it is done.
struct Harvest {
  solve::Statistics solving;
  guide::Coverage coverage;
  std::vector<std::uint64_t> reachedAt;  ///< for each point of the coverage, the position of the test that first did
  std::unique_ptr<report::TraceFile> trace;
  std::optional<std::uint64_t> tracedNumber;  ///< of the test that the trace holds
};

/// Takes tests from the ledger, one after another, on its own engine. It is made and used on a large stack.
class Job : private run::Observer {
 public:
  Job(values::CompiledProgram compiled, const Options& options, const Plan& plan, Ledger& ledger, unsigned index,
      Gauges& gauges);

  Harvest work();

 private:
  Ending test(std::uint64_t number);
  Ending attempt(std::uint64_t number, std::uint64_t seed);
  run::Outcome conduct(std::uint64_t number, System& system, Duration& waiting);
  report::Status judge(run::Outcome& outcome) const;
  void finish(std::uint64_t number, bool failed);
  void noteCoverage(std::uint64_t position);
  void step(const run::Step& step) override;

  const Options& options_;
  const Plan& plan_;
  Ledger& ledger_;
  unsigned index_;
  Gauges& gauges_;
  run::Length length_;
  run::Engine engine_;
  std::unique_ptr<run::Strategy> strategy_;
  run::Walk walk_;
  std::unique_ptr<guide::CoverageMeter> meter_;
  report::StepPrinter printer_;
  Recorder recorder_;
  bool isTracing_;
  bool hasBegun_ = false;     ///< the current run, which may have had to wait for its system
  bool wasCutShort_ = false;  ///< it came to its closing check with a live goal, which that check may halt
  std::size_t covered_ = 0;
  Harvest harvest_;
};

}  // namespace txsc::campaign
