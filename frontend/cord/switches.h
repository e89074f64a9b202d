#pragma once

#include <map>

#include "frontend/cord/context.h"

namespace txsc::frontend::cord {

/// The switches that have an effect here. Their names, and those of strategies, may be written in any case.
class Switches {
 public:
  /// Reports what is wrong with the settings, and leaves that out.
  Switches(const Context& context, const std::vector<ast::Setting>& settings);
  Switches() = default;

  /// Takes those of `other` that are not set here.
  void fallBackOn(const Switches& other);
  /// Takes all those of `other`.
  void overrideWith(const Switches& other);

  ir::Bounds bounds() const;
  ir::SuiteStrategy strategy() const;
  /// Its last part, which names a MODELDEF.
  std::optional<ast::Name> scope() const;

 private:
  void set(const Context& context, const ast::Setting& setting);
  const ast::Expr* find(std::string_view name) const;

  std::map<std::string_view, const ast::Expr*> values_;
};

}  // namespace txsc::frontend::cord
