#include "frontend/frontend.h"

#include <boost/algorithm/string/predicate.hpp>

#include "frontend/check/check.h"
#include "frontend/cord/cord.h"
#include "frontend/source_file.h"
#include "frontend/syntax/parse.h"

namespace txsc::frontend {
namespace {

bool isScriptName(std::string_view path) { return boost::iends_with(path, ".cord"); }

std::optional<ParsedQuery> parseQuery(const Query& query, const ir::Sources& sources, ir::SourceId source,
                                      Diagnostics& diagnostics) {
  std::optional<ast::Expr> expr = parseExpression(sources, source, diagnostics);
  if (!expr) return std::nullopt;
  ParsedQuery parsed{std::move(*expr)};
  const ir::SourceRange range = parsed.expr.range;
  if (!query.sort.empty()) parsed.sort = {query.sort, range};
  for (const auto& [name, sort] : query.variables) parsed.variables.push_back({{name, range}, {sort, range}});
  return parsed;
}

}  // namespace

bool isSourceName(std::string_view path) { return boost::iends_with(path, ".txs") || isScriptName(path); }

Compilation compile(const std::vector<File>& files, const std::vector<Query>& queries, bool colour) {
  ir::Program program;
  Diagnostics diagnostics;
  // The syntax tree points into the sources, so they must not move.
  program.sources.rows.reserve(files.size() + queries.size());

  ast::Specification specification;
  cord::ast::Script script;
  bool whole = true;
  for (const File& file : files) {
    const ir::SourceId source = addSource(file.path, file.bytes, program.sources, diagnostics);
    if (source && isScriptName(file.path))
      cord::parse(program.sources, source, script, diagnostics);
    else
      whole &= source && parseDefinitions(program.sources, source, specification, diagnostics);
  }
  std::vector<ParsedQuery> parsed;
  for (const Query& query : queries) {
    const ir::SourceId source = addSource("<expression>", query.text, program.sources, diagnostics);
    if (!source) continue;
    if (auto one = parseQuery(query, program.sources, source, diagnostics)) parsed.push_back(std::move(*one));
  }
  if (whole) check(specification, parsed, program, diagnostics);
  if (!diagnostics.hasErrors()) cord::addMachines(script, program, diagnostics);

  Compilation compilation{std::nullopt, diagnostics.render(program.sources, colour)};
  if (!diagnostics.hasErrors()) compilation.program = std::move(program);
  return compilation;
}

}  // namespace txsc::frontend
