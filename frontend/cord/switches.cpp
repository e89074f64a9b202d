#include "frontend/cord/switches.h"

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>
#include <limits>

namespace txsc::frontend::cord {
namespace {

using Kind = ast::Expr::Kind;

const std::vector<std::string_view> effective{"StateBound", "StepBound", "PathDepthBound",
                                              "PathDepth",  "Scope",     "Strategy"};
/// They concern Visual Studio's windows, and the C# that Spec Explorer writes.
const std::vector<std::string_view> ignored{"AllowUndeterminedCoverage",
                                            "CodeGenerationTimeout",
                                            "Description",
                                            "ForExploration",
                                            "GeneratedTestClass",
                                            "GeneratedTestFile",
                                            "GeneratedTestNamespace",
                                            "GeneratedTestPath",
                                            "GenerateStaticTestMethods",
                                            "Group",
                                            "ProceedControlTimeout",
                                            "QuiescenceTimeout",
                                            "RecommendedViews",
                                            "SuppressGeneratedTestLogging",
                                            "TestClassAttribute",
                                            "TestClassBase",
                                            "TestEnabled",
                                            "TestMethodAttribute",
                                            "TestMethodReturnType"};

std::string_view wordOf(const ast::Expr& value) { return value.kind == Kind::Name ? value.name.last.text : value.text; }
bool says(const ast::Expr& value, std::string_view word) { return boost::iequals(wordOf(value), word); }

/// What the switch takes, if that is not what it is given.
std::string_view complaint(std::string_view name, const ast::Expr& value) {
  if (name == "Scope") return wordOf(value).empty() ? "the name of a MODELDEF" : "";
  if (name == "Strategy")
    return says(value, "ShortTests") || says(value, "LongTests") ? "" : R"("ShortTests" or "LongTests")";
  const bool isCount =
      value.kind == Kind::Number && value.number >= 1 && value.number <= std::numeric_limits<std::uint32_t>::max();
  return isCount || says(value, "none") ? "" : "a number from 1 to 4294967295, or `none`";
}

}  // namespace

Switches::Switches(const Context& context, const std::vector<ast::Setting>& settings) {
  for (const ast::Setting& setting : settings) set(context, setting);
}

void Switches::set(const Context& context, const ast::Setting& setting) {
  const auto [written, range] = setting.name;
  const auto isWritten = [&](std::string_view name) { return boost::iequals(name, setting.name.text); };
  const auto name = std::ranges::find_if(effective, isWritten);
  if (name == effective.end()) {
    std::vector<std::string_view> known = effective;
    known.insert(known.end(), ignored.begin(), ignored.end());
    if (std::ranges::none_of(ignored, isWritten))
      context.diagnostics.report(catalogue::unknownSwitch, range, written).suggest(written, known);
  } else if (const std::string_view takes = complaint(*name, setting.value); !takes.empty()) {
    context.diagnostics.report(catalogue::switchValue, setting.value.range, written, takes);
  } else {
    values_[*name] = &setting.value;
  }
}

void Switches::fallBackOn(const Switches& other) { values_.insert(other.values_.begin(), other.values_.end()); }

void Switches::overrideWith(const Switches& other) {
  for (const auto& [name, value] : other.values_) values_[name] = value;
}

const ast::Expr* Switches::find(std::string_view name) const {
  const auto found = values_.find(name);
  return found == values_.end() ? nullptr : found->second;
}

ir::Bounds Switches::bounds() const {
  const auto bound = [&](std::string_view name) -> std::optional<std::uint32_t> {
    const ast::Expr* value = find(name);
    if (value == nullptr || value->kind != Kind::Number) return std::nullopt;
    return value->number;
  };
  return {bound("StateBound"), bound("StepBound"), bound("PathDepthBound"), bound("PathDepth")};
}

ir::SuiteStrategy Switches::strategy() const {
  const ast::Expr* value = find("Strategy");
  return value != nullptr && says(*value, "LongTests") ? ir::SuiteStrategy::LongTests : ir::SuiteStrategy::ShortTests;
}

std::optional<ast::Name> Switches::scope() const {
  const ast::Expr* value = find("Scope");
  if (value == nullptr) return std::nullopt;
  const std::string_view path = wordOf(*value);
  return ast::Name{path.substr(path.rfind('.') + 1), value->range};
}

}  // namespace txsc::frontend::cord
