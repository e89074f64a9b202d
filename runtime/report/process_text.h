// A trace as source text, in the form of TorXakis's `trace purp` and `trace proc`.
#pragma once

#include <string>

#include "runtime/run/alphabet.h"

namespace txsc::report {

enum class TraceForm { Purpose, Process };

/// `A :: Int # String`.
std::string declarationOf(const ir::Program& program, const ir::Channel& channel);
/// A PROCDEF's header, with the model's channels sorted by name.
std::string traceHeader(const ir::Program& program, const ir::Model& model, TraceForm form);
/// An action and the `>->` behind it. A purpose has QSTEP for a silence, and a process leaves it out.
void writePrefix(run::Engine& engine, const run::Action& action, TraceForm form, std::string& out);
std::string_view traceFooter(TraceForm form);

/// `A ! 1 ! "x" | B`. A hole is written as `? _`.
void writeOffers(run::Engine& engine, const run::Action& action, std::string& out);

}  // namespace txsc::report
