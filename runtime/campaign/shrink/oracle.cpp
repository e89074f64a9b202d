#include "runtime/campaign/shrink/oracle.h"

#include "runtime/campaign/shrink/repair.h"
#include "runtime/run/log.h"
#include "runtime/run/tester.h"

namespace txsc::campaign::shrink {
namespace {

using namespace std::chrono_literals;
using Kind = run::Refusal::Kind;

constexpr std::size_t stepsInMemory = 200'000;
constexpr int cautionFactor = 4;
constexpr int mostCaution = 1 << 12;
constexpr int mostTries = 4;

run::Setup withoutPurpose(run::Setup setup) {
  setup.purpose = nullptr;
  return setup;
}

Duration durationOf(double seconds) { return std::chrono::round<Duration>(std::chrono::duration<double>(seconds)); }

/// Every run ends by waiting for what is owed, so a refused silence needs no cue.
void dropClosingSilence(Script& script) {
  if (!script.empty() && script.back().action.isSilence()) script.pop_back();
}

/// The time from the last input to the end.
Duration tailOf(const Script& script) {
  Duration time{};
  for (auto cue = script.rbegin(); cue != script.rend() && !cue->isInput; ++cue) time += cue->delay;
  return time;
}

}  // namespace

Oracle::Oracle(run::Engine& engine, const Options& options, Duration time, bool keepsLikeness, const Evidence& failure)
    : options_(options),
      failure_(failure),
      keepsLikeness_(keepsLikeness),
      end_(started_ + time),
      deadline_{end_, options.length.interrupted != nullptr ? options.length.interrupted : &neverStopped_},
      walk_(engine, withoutPurpose(options.setup), strategy_),
      recorder_(engine, stepsInMemory, Recorder::Older::Kept),
      rooted_(walk_, [this](const run::Roots& roots) { keep(roots, best_); }),
      inputsBefore_(failure.inputs) {
  walk_.addObserver(recorder_);
}

bool Oracle::reproduce() {
  Script recorded;
  const Rooted rooted(walk_, [&](const run::Roots& roots) { keep(roots, recorded); });
  double time =
      failure_.recording.empty() || failure_.recording.front().number == 1 ? 0 : failure_.recording.front().seconds;
  for (const report::TraceStep& step : failure_.recording)
    recorded.push_back({run::readAction(walk_.engine(), step.action), step.direction == run::Direction::In,
                        durationOf(std::max(0.0, step.seconds - std::exchange(time, step.seconds)))});
  const Duration lateness = tailOf(recorded);
  dropClosingSilence(recorded);
  adopt(recorded, *failure_.finding.outcome.refusal, lateness);
  tried_.clear();

  // Each silence costs a whole quiescence time, and few faults need one.
  caution_ = leastCaution_;
  std::erase_if(recorded, [](const Cue& cue) { return cue.action.isSilence(); });
  if (fails(recorded, false)) return true;
  for (recorded = best_; !fails(recorded, false); caution_ *= cautionFactor)
    if (caution_ >= mostCaution) return false;

  // That trial has measured the system, so a quicker pace may do now. Or it was luck that made the difference.
  const int slow = std::exchange(caution_, leastCaution_);
  for (int tries = 1; tries <= mostTries && slow != leastCaution_; ++tries) {
    recorded = best_;
    if (!fails(recorded, false)) continue;
    if (tries > 1) tries_ = mostTries;
    return true;
  }
  caution_ = slow;
  return true;
}

bool Oracle::offer(Script candidate, Repairs repairs) {
  // A simple value that an edit has put in often equals some output by chance, and must not follow that output.
  const Renaming::First inTrial = repairs == Repairs::Any ? Renaming::First::Renamed : Renaming::First::TokensRenamed;
  Rehearsal rehearsal;
  const Rooted rooted(walk_, [&](const run::Roots& roots) {
    keep(roots, candidate);
    keep(roots, rehearsal.script);
  });
  for (const Renaming::First first : {Renaming::First::Recorded, Renaming::First::Renamed}) {
    try {
      rehearsal = rehearse(walk_, candidate, first, deadline_);
    } catch (const values::LocatedError&) {
      continue;  // The model cannot follow these values.
    }
    if ((repairs == Repairs::OnlyRenaming && !rehearsal.isFaithful) ||
        sizeOf(walk_.engine().program(), rehearsal.script) >= size_ || !tried_.insert(hashOf(rehearsal.script)).second)
      continue;
    for (int tries = 0; tries < tries_; ++tries)
      if (fails(rehearsal.script, true, inTrial)) return true;
  }
  return false;
}

System Oracle::launch() {
  if (options_.listener.shrinking) options_.listener.shrinking(progress());
  ++restarts_;
  System system = options_.launch(0, *deadline_.interrupted);
  recorder_.restart();
  return system;
}

/// A missing output is the only failure for which an answer is not worth its whole time: elsewhere it will come.
Pace Oracle::pace() const {
  const run::Timing& timing = options_.timing;
  Duration longest = timing.quiescence;
  for (const auto& [channel, time] : timing.channelQuiescence) longest = std::max(longest, time);
  const Duration brief = std::min<Duration>(caution_ * (4 * slowestAnswer_ + 30ms), longest);
  return {.timing = {.quiescence = brief,
                     .ioTime = std::min<Duration>(caution_ * 1ms, timing.ioTime),
                     .keepsOrder = timing.keepsOrder},
          .answer = seeksSilence_ ? brief : longest,
          .silence = timing.quiescence,
          .linger = std::min<Duration>(caution_ * (2 * lateness_ + (timing.keepsOrder ? 0ms : 3ms)), longest)};
}

bool Oracle::fails(const Script& script, bool mustBeSmaller, Renaming::First first) {
  deadline_.check();
  System system = launch();
  walk_.restart(failure_.finding.first.seed);
  run::Outcome outcome;
  try {
    outcome = tryOn(*system.wire, walk_, options_.links, script, first, pace(), deadline_);
  } catch (const values::ModelError&) {
    return false;
  }
  if (!isWanted(outcome)) return false;
  const Duration time = recorder_.elapsed();
  Script played = recorder_.isComplete() ? recordedScript() : script;
  const Duration lateness = tailOf(played) + time - (played.empty() ? Duration() : recorder_.entries().back().time);
  dropClosingSilence(played);
  if (mustBeSmaller && sizeOf(walk_.engine().program(), played) >= size_) return false;
  adopt(std::move(played), *outcome.refusal, lateness);
  deadline_.time = end_ - std::min(2 * time + waitsOfReplay(), (end_ - started_) / 3);
  return true;
}

/// What a plain replay of the best script waits for, and a trial does not.
Duration Oracle::waitsOfReplay() const {
  const auto overtakings = static_cast<std::int64_t>(options_.links.addresses.size() > 1 ? size_.inputs : 0);
  return static_cast<std::int64_t>(size_.silences + 2) * options_.timing.quiescence +
         overtakings * options_.timing.ioTime;
}

bool Oracle::isWanted(const run::Outcome& outcome) const {
  const run::Refusal& first = *failure_.finding.outcome.refusal;
  return outcome.verdict == run::Verdict::Fail &&
         (!keepsLikeness_ || (outcome.refusal->kind == first.kind && outcome.refusal->channel == first.channel));
}

Script Oracle::recordedScript() const {
  Script script;
  Duration time{};
  for (const Recorder::Entry& entry : recorder_.entries())
    script.push_back({entry.action, entry.direction == run::Direction::In,
                      std::max(entry.time - std::exchange(time, entry.time), Duration())});
  return script;
}

void Oracle::adopt(Script script, const run::Refusal& refusal, Duration lateness) {
  seeksSilence_ = refusal.kind == Kind::Silence;
  lateness_ = seeksSilence_ ? Duration() : lateness;
  for (const Cue& cue :
       std::span(script).first(script.size() - (refusal.kind == Kind::Output && !script.empty() ? 1 : 0)))
    if (!cue.isInput && !cue.action.isSilence()) slowestAnswer_ = std::max(slowestAnswer_, cue.delay);
  best_ = std::move(script);
  size_ = sizeOf(walk_.engine().program(), best_);
  ++version_;
}

std::optional<Evidence> Oracle::confirm() {
  for (int tries = 0; tries < (tries_ == 1 ? 2 : 4 * tries_) && (tries == 0 || Clock::now() < end_); ++tries) {
    std::vector<Action> actions;
    for (const Cue& cue : best_) actions.push_back(cue.action);
    RenamingReplay replay(walk_.engine(), *walk_.setup().model, std::move(actions));
    run::Walk walk(walk_.engine(), walk_.setup(), replay);
    walk.addObserver(rooted_);
    walk.addObserver(recorder_);
    System system = launch();
    walk.restart(failure_.finding.first.seed);
    const run::Length length{.duration = std::max(end_ - Clock::now(), options_.timing.quiescence),
                             .interrupted = deadline_.interrupted};
    run::Outcome outcome = run::Tester(walk, *system.wire, options_.links, options_.timing).test(length);
    if (options_.isInterrupted()) throw Halt{true};
    if (isWanted(outcome))
      return gatherEvidence(walk_.engine(), report::Status::Fail, std::move(outcome), recorder_, system);
  }
  leastCaution_ = caution_ * cautionFactor;
  return std::nullopt;
}

}  // namespace txsc::campaign::shrink
