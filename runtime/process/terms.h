#pragma once

#include <memory>
#include <vector>

#include "ir/program.h"
#include "runtime/process/arena.h"
#include "runtime/process/limits.h"
#include "runtime/process/term.h"
#include "runtime/values/evaluator.h"
#include "runtime/values/stack_gauge.h"

namespace txsc::process {

/// Makes terms in their normal form, once each.
class Terms {
 public:
  Terms(const ir::Program& program, const Limits& limits);
  ~Terms();

  const ir::Program& program() const { return program_; }
  const Term* stop() const { return stop_; }
  const Term* terminated() { return intern({.kind = Term::Kind::Terminated}); }
  /// `enabledEdges` gives the edges of a location term that is new.
  template <class EnabledEdges>
  const Term* location(ir::LocationId location, std::span<const Channel> channels, Values values,
                       EnabledEdges enabledEdges) {
    Term term{.kind = Term::Kind::Location, .location = location, .channels = channels, .values = values};
    if (const Term* known = find(term)) return known;
    const auto edges = enabledEdges();
    term.edges = spanOf(edges);
    return edges.empty() ? stop_ : add(term);
  }
  const Term* guarded(Value condition, const Term* body);
  const Term* assuming(Values pathCondition, const Term* body);
  const Term* choice(TermList& alternatives);
  const Term* parallel(ChannelSet synchronised, TermList& operands);
  const Term* hide(ChannelSet hidden, const Term* body);
  /// Enable, Disable, Interrupt or Suspended.
  const Term* binary(Term::Kind kind, const Term* left, const Term* right);
  /// A set of one state is that state.
  const Term* set(TermList& states);
  /// For a term that is in normal form already, and no location.
  const Term* intern(Term term);

  /// Empty, and changeable until a term holds it.
  ChannelSet newChannelSet();
  Term::Facts& factsOf(const Term* state);
  Arena& arena() { return arena_; }
  const values::StackGauge& stack() const { return stack_; }

  /// A collection drops everything but the terms that are kept between its beginning and its end.
  void beginCollection();
  const Term* keep(const Term* term, const values::Relocate& relocate);
  void endCollection() { old_.clear(); }

 private:
  /// Sets the hash of `term`.
  const Term* find(Term& term) const;
  const Term* add(Term term);
  void summarise(Term& term);
  const Term* store(Term term);
  void dropStopped(ChannelSet synchronised, TermList& operands);
  ChannelSet copy(ChannelSet set) { return ChannelSet(arena_.copy(set.words())); }

  struct Table;

  const ir::Program& program_;
  values::StackGauge stack_;
  std::size_t mostProcesses_;
  std::size_t mostDepth_;
  std::size_t setWidth_;
  Arena arena_;
  Arena old_;
  std::unique_ptr<Table> table_;
  const Term* stop_;
};

}  // namespace txsc::process
