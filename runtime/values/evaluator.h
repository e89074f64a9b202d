#pragma once

#include <csetjmp>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ir/program.h"
#include "runtime/values/errors.h"
#include "runtime/values/evaluation_limits.h"
#include "runtime/values/heap.h"
#include "runtime/values/integers.h"
#include "runtime/values/large_stack.h"
#include "runtime/values/strings.h"
#include "runtime/values/value.h"
#include "runtime/values/watchdog.h"

namespace txsc::values {

/// A program with its native code, from the JIT or linked in. It is immutable, and evaluators on many threads share it.
struct CompiledProgram {
  const ir::Program* program;
  const TxscModule* module;
};

/// Hears what `TxscContext::probe` is told. No operand is a failure. It may throw, which ends the call.
class Probe {
 public:
  virtual ~Probe() = default;
  virtual void see(ir::ExprId expression, Value left, Value right) = 0;
};

/// The heap and the native functions of one thread.
class Evaluator : private TxscContext {
 public:
  explicit Evaluator(CompiledProgram compiled, const Limits& limits = {});
  Evaluator(const Evaluator&) = delete;

  const ir::Program& program() const { return *compiled_.program; }
  const Limits& limits() const { return watchdog_.limits(); }
  /// For the functions of integers.h and strings.h.
  Heap& heap() { return heap_; }

  /// Literals never move.
  Value literal(ir::LiteralId id) const { return permanent_[id.index]; }
  Value integer(std::int64_t number) { return makeInt(heap_, number); }
  Value string(std::string_view utf8) { return makeString(heap_, utf8); }
  Value construct(ir::ConstructorId constructor, Values fields) { return heap_.construct(constructor, fields); }
  Value open(std::uint16_t kind, ir::SortId sort, std::uint32_t index, Values operands);
  /// The failure of a VAR that has no value yet.
  Value unset(ir::SourceRange name);
  /// Valid until the next collection.
  std::string_view text(Value string) const { return textOf(string); }

  /// Runs native code on closed arguments. The result may be a failure. Throws if a limit on depth, time or memory is
  /// hit.
  Value call(ir::FunctionId function, Values arguments);
  /// The same in the slower version that tells `probe` of each branch, if the function has one.
  Value call(ir::FunctionId function, Values arguments, Probe& probe);
  /// What native code gives for the strict operation at `expression` (not Literal, Variable, Let, If, And, Or,
  /// Implies).
  Value apply(ir::ExprId expression, Values operands);
  /// The place and the cause of a failure, with the values involved.
  ModelError explain(Value failure);

  /// As in step lines: strings are quoted and escaped, so that `read` gives the value back.
  void write(Value value, ir::SortId sort, std::string& out);
  /// As TorXakis's `eval` prints it: strings are quoted and raw.
  std::string show(Value value, ir::SortId sort);
  /// Takes white space and one value off the front of `text`. Without a value, `problem` says what was expected.
  std::optional<Value> read(std::string_view& text, ir::SortId sort, std::string& problem);

  std::size_t heapBytes() const { return heap_.bytes(); }
  /// Keeps the values that `roots` relocates and frees the rest. Old values stay readable until `roots` returns.
  /// It may relocate a value twice, but calls no native code.
  void collect(const std::function<void(const Relocate&)>& roots);
  /// Counts collections, so that a cache of values knows when it is stale.
  std::uint64_t epoch() const { return epoch_; }

 private:
  friend struct NativeServices;

  Value callNative(TxscFunction function, Values arguments);
  Value runNative(TxscFunction function, const Value* arguments);
  Value operate(ir::ExprId expression, Values operands);
  Value fail(ir::ExprId expression, Value operand);
  Value characterAt(Value string, Value place);
  Value takeOrDrop(ir::Op op, Value set, Value string);
  /// A text is written outside the heap, where it takes up to three times its size while it grows.
  std::size_t maxTextBytes() const { return heap_.maxBytes() / 4; }
  void requireWhole(const std::string& text) const;
  Value toText(const ir::Expr& conversion, Value value);
  std::optional<Value> fromText(const ir::Expr& conversion, Value string, std::string& problem);

  CompiledProgram compiled_;
  Heap heap_;
  Watchdog watchdog_;
  /// The literals, then the strings of one ASCII character, then the empty string.
  std::vector<Value> permanent_;
  CharacterCursor cursor_;
  std::string scratch_;
  std::uint64_t epoch_ = 0;
  Probe* probe_ = nullptr;
  std::jmp_buf outermostCall_;
  std::exception_ptr thrown_;  ///< on its way past native frames, which cannot be unwound
};

}  // namespace txsc::values
