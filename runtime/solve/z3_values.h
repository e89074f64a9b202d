#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "runtime/solve/program_facts.h"
#include "runtime/solve/z3_library.h"
#include "runtime/values/stack_gauge.h"

namespace txsc::solve {

/// The program's sorts, values and regexes in Z3, and the way back for values. A Regex value is its number.
class Z3Values {
 public:
  Z3Values(const Z3Context& z3, values::Evaluator& evaluator, const ProgramFacts& facts);

  Z3_sort sort(ir::SortId id);
  Z3_ast construct(ir::ConstructorId constructor, std::span<const Z3_ast> fields);
  Z3_ast isConstructor(ir::ConstructorId constructor, Z3_ast value);
  Z3_ast field(ir::ConstructorId constructor, std::uint32_t place, Z3_ast value);
  Z3_ast apply(Z3_func_decl function, std::span<const Z3_ast> arguments) const;

  Z3_ast boolean(bool truth) const { return truth ? z3_(&Z3Library::mk_true) : z3_(&Z3Library::mk_false); }
  Z3_ast integer(Wide number);
  Z3_ast string(std::u32string_view characters);
  Z3_ast value(values::Value closed, ir::SortId id);
  Z3_ast regex(ir::RegexId id);
  Z3_ast characters(std::span<const ir::CharacterRange> ranges);
  /// Whether a character was left out that lies beyond Z3's alphabet. Then "unsatisfiable" proves nothing.
  bool isInexact() const { return inexact_; }

  /// Gives nothing if `constant`, from a model, is no plain value.
  std::optional<values::Value> read(Z3_ast constant, ir::SortId id);

 private:
  void declareDataSorts();
  Z3_ast regexNode(const ir::Regex& regex, std::uint32_t index);
  std::optional<values::Value> readData(Z3_ast constant, ir::SortId id);

  const Z3Context& z3_;
  values::Evaluator& evaluator_;
  const ir::Program& program_;
  const ProgramFacts& facts_;
  values::StackGauge stack_;
  std::vector<Z3_sort> sorts_;
  bool inexact_ = false;
};

}  // namespace txsc::solve
