// A model as components that act alone or together.
#pragma once

#include <deque>
#include <string>
#include <vector>

#include "runtime/explore/graph.h"
#include "runtime/explore/interner.h"
#include "runtime/process/engine.h"

namespace txsc::explore {

/// Components that take one action together.
struct Synchronisation {
  ActionKind kind;
  /// Sorted. An internal one has a hidden channel, or none for the steps that a component takes inside itself.
  std::vector<process::Channel> channels;
  std::vector<std::uint32_t> components;  ///< of the model
  /// Those of its channels on which the machine's guide takes part as well.
  std::vector<process::Channel> guided;
};

/// The parallel operators and HIDEs at the top of a model never change. What stands below them are its components, so a
/// state is a vector of local states, and which components act together is worked out once. A machine's guide is one
/// more component. All threads share this.
struct Network {
  Network(process::Engine& engine, const ir::Model& model, const ir::Machine* machine);

  std::uint32_t modelComponents = 0;
  /// The local states of each component. Number 0 is the initial one.
  std::deque<Interner> locals;
  /// The number of a synchronisation that stands for its channels, and then the values.
  Interner actions;
  std::vector<Synchronisation> synchronisations;
  /// For each synchronisation, the first one that looks the same from outside.
  std::vector<std::uint32_t> representatives;
  /// For each component, the synchronisations in which it comes first.
  std::vector<std::vector<std::uint32_t>> led;
  /// All that the model's text leads to.
  std::vector<ir::EdgeId> edges;

  void publish();
  std::size_t bytes() const;
};

}  // namespace txsc::explore
