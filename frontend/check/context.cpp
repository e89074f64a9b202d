#include "frontend/check/context.h"

#include <fmt/format.h>

namespace txsc::frontend {
namespace {

std::string joinSorts(const Context& context, const std::vector<ir::SortId>& sorts, std::string_view separator) {
  std::vector<std::string_view> names;
  names.reserve(sorts.size());
  for (ir::SortId sort : sorts) names.push_back(context.nameOf(sort));
  return fmt::format("{}", fmt::join(names, separator));
}

}  // namespace

std::vector<ir::SortId> sortsOf(const std::vector<ir::Variable>& variables) {
  std::vector<ir::SortId> sorts;
  sorts.reserve(variables.size());
  for (const ir::Variable& variable : variables) sorts.push_back(variable.sort);
  return sorts;
}

ir::ProcessId Context::addProcess(std::string_view name, const ProcessSignature& signature) {
  return program.processes.add({.name = std::string(name),
                                .channels = signature.channels,
                                .parameters = signature.parameters,
                                .range = signature.range});
}

bool Context::mayBeUnread(std::string_view name) const {
  constexpr std::string_view generatedPrefixes[] = {"", "is", "std_", "stdi_"};
  return std::ranges::any_of(generatedPrefixes, [&](std::string_view prefix) {
    return name.starts_with(prefix) && unreadNames.contains(name.substr(prefix.size()));
  });
}

Diagnostic* Context::reportUndefined(std::string_view what, const ast::Name& name,
                                     const std::function<std::vector<std::string_view>()>& candidates) {
  if (mayBeUnread(name.text)) return nullptr;
  Diagnostic& diagnostic = diagnostics.report(catalogue::undefined, name.range, what, name.text);
  return diagnostics.flooded() ? &diagnostic : &diagnostic.suggest(name.text, candidates());
}

void Context::reportRedefined(std::string_view what, const ast::Name& name, ir::SourceRange first) {
  // Definitions are declared kind by kind, so the one that was met first may stand later in the text.
  ir::SourceRange second = name.range;
  if (first.source && std::tie(second.source, second.begin) < std::tie(first.source, first.begin))
    std::swap(first, second);
  Diagnostic& diagnostic = diagnostics.report(catalogue::redefined, second, what, name.text);
  diagnostic.note(first, "first defined here");
  if (!first.source)
    diagnostic.advise("it is part of the language");
  else if (first.source != second.source && program.sources[first.source].path == program.sources[second.source].path)
    diagnostic.advise("the file is given twice");
}

void Context::reportRepeated(std::string_view what, const ast::Name& name, ir::SourceRange first,
                             std::string_view effect) {
  diagnostics.report(catalogue::repeated, name.range, what, name.text, effect).note(first, "the other one is here");
}

ir::SortId Context::resolveSort(const ast::Name& name) {
  const std::optional<Level> level = resolve(sorts, "sort", name);
  return level ? sorts[*level] : ir::SortId();
}

std::vector<ir::SortId> Context::resolveSorts(const std::vector<ast::Name>& names) {
  std::vector<ir::SortId> resolved;
  resolved.reserve(names.size());
  for (const ast::Name& name : names) resolved.push_back(resolveSort(name));
  return resolved;
}

std::vector<ir::Variable> Context::resolveVariables(const std::vector<ast::Variable>& variables) {
  std::vector<ir::Variable> resolved;
  resolved.reserve(variables.size());
  for (const auto& [name, sort] : variables) resolved.push_back({std::string(name.text), resolveSort(sort)});
  return resolved;
}

ir::Channel Context::resolveChannel(const ast::Channel& channel) {
  return {std::string(channel.name.text), resolveSorts(channel.sorts)};
}

bool Context::checkItemCount(const ast::Offer& offer, const std::vector<ir::SortId>& carried,
                             const ast::Name& carrier) {
  const std::size_t count = offer.items.size();
  if (count == carried.size()) return true;
  noteDeclaration(diagnostics.report(catalogue::itemCount, offer.range, carrier.text, describe(carried),
                                     counted(count, "item") + (count == 1 ? " is" : " are")),
                  carrier);
  return false;
}

ir::SortId Context::checkAnnotation(const ast::Item& item, ir::SortId carried, const ast::Name& carrier) {
  if (!item.sort) return carried;
  const ir::SortId written = resolveSort(*item.sort);
  if (agree(written, carried)) return written;
  noteDeclaration(diagnostics.report(catalogue::sortMismatch, item.sort->range, "variable " + quote(item.variable.text),
                                     describe(written), describe(carried)),
                  carrier);
  return {};
}

std::string_view Context::nameOf(ir::SortId sort) const {
  return sort ? std::string_view(program.sorts[sort].name) : "?";
}

std::string Context::describe(const Readings& readings) const {
  std::vector<std::string> names;
  for (const Reading& reading : readings) names.push_back(describe(reading.sort));
  return names.empty() ? describe(ir::SortId()) : listAlternatives(names);
}

std::string Context::describe(const std::vector<ir::SortId>& carried) const {
  return carried.empty() ? "no values" : quote(joinSorts(*this, carried, " # "));
}

std::string Context::describe(const ExitKind& kind) const {
  if (kind.tag == ExitKind::Tag::Hit) return "`HIT`";
  if (kind.tag != ExitKind::Tag::Exit) return "no exit";
  return kind.sorts.empty() ? "`EXIT`" : quote("EXIT " + joinSorts(*this, kind.sorts, " # "));
}

std::string Context::describe(const Signature& function) const {
  return quote(
      fmt::format("{}({}) :: {}", function.name, joinSorts(*this, function.parameters, ", "), nameOf(function.result)));
}

std::string Context::describe(std::string_view name, const ProcessSignature& process) const {
  std::vector<std::string> declared;
  declared.reserve(process.channels.size());
  for (const auto& [channel, carried] : process.channels) {
    declared.push_back(carried.empty() ? channel : channel + " :: " + joinSorts(*this, carried, " # "));
  }
  return quote(fmt::format("{} [{}] ({})", name, fmt::join(declared, "; "),
                           joinSorts(*this, sortsOf(process.parameters), ", ")));
}

}  // namespace txsc::frontend
