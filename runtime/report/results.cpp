#include "runtime/report/results.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "runtime/report/console.h"

namespace txsc::report {
namespace {

std::optional<std::string> missingShard(const std::vector<Call>& calls) {
  std::map<std::uint64_t, std::set<std::uint64_t>> present;
  for (const Call& call : calls) present[call.shards].insert(call.shard);
  for (const auto& [count, shards] : present)
    for (std::uint64_t shard = 1; shard <= count; ++shard)
      if (!shards.contains(shard)) return fmt::format("shard {}/{} is missing", shard, count);
  return std::nullopt;
}

void addFinding(std::vector<Finding>& findings, Finding finding) {
  const auto like =
      std::ranges::find(findings, finding.first.likeness, [](const Finding& each) { return each.first.likeness; });
  if (like == findings.end()) return findings.push_back(std::move(finding));
  const std::uint64_t count = like->count + finding.count;
  if (outranks(finding, *like)) *like = std::move(finding);
  like->count = count;
}

}  // namespace

Conclusion conclude(const Results& results) {
  if (!results.findings.empty()) return {results.findings.front().first.status, verdictLine(results.findings.front())};
  std::optional<std::string> doubt = results.isMerged ? missingShard(results.calls) : std::nullopt;
  if (results.missed > 0 && results.passed == 0) doubt = "every goal was missed";
  if (std::ranges::any_of(results.calls, &Call::interrupted)) doubt = "interrupted";
  return doubt ? Conclusion{Status::Inconclusive, "INCONCLUSIVE: " + *doubt} : Conclusion{Status::Pass, "PASS"};
}

std::string verdictLine(const Finding& finding) {
  const std::string& reason = finding.outcome.reason;
  if (finding.first.status == Status::Error) return "ERROR: " + reason.substr(0, reason.find('\n'));
  return verdictLine(finding.outcome);
}

Status statusOf(run::Verdict verdict) {
  return verdict == run::Verdict::Pass   ? Status::Pass
         : verdict == run::Verdict::Fail ? Status::Fail
                                         : Status::Inconclusive;
}

std::string_view nameOf(Status status) {
  switch (status) {
    case Status::Pass: return "PASS";
    case Status::Missed: return "MISSED";
    case Status::Inconclusive: return "INCONCLUSIVE";
    case Status::Error: return "ERROR";
    case Status::Fail: break;
  }
  return "FAIL";
}

int exitStatusOf(Status status) {
  return status == Status::Pass ? 0 : status == Status::Fail ? 1 : status == Status::Error ? 2 : 3;
}

bool outranks(const Finding& left, const Finding& right) {
  return std::tie(right.first.status, left.first.number) < std::tie(left.first.status, right.first.number);
}

void merge(Results& results, Results more) {
  if (!std::ranges::equal(results.sources, more.sources, {}, &ir::Source::text, &ir::Source::text))
    throw run::UsageError("the results are of different specifications");
  for (const Call& call : more.calls) {
    const auto isSame = [&](const Call& known) {
      return known.commandLine == call.commandLine && known.seed == call.seed;
    };
    if (call.shards > 1 && std::ranges::any_of(results.calls, isSame))
      throw run::UsageError(fmt::format("shard {}/{} is there already", call.shard, call.shards));
  }
  try {
    results.coverage.merge(more.coverage);
  } catch (const std::invalid_argument&) {
    throw run::UsageError("the results are of different models");
  }
  results.calls.insert(results.calls.end(), more.calls.begin(), more.calls.end());
  results.isSuite |= more.isSuite;
  results.totals.add(more.totals);
  results.passed += more.passed;
  results.missed += more.missed;
  results.tests.insert(results.tests.end(), more.tests.begin(), more.tests.end());
  std::ranges::stable_sort(results.tests, {}, &Test::number);
  for (Finding& finding : more.findings) addFinding(results.findings, std::move(finding));
  std::ranges::stable_sort(results.findings, outranks);
}

}  // namespace txsc::report
