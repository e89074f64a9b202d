#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "runtime/campaign/systems.h"
#include "tools/tester/explore_request.h"

namespace txsc::tester {

enum class Command { Test, Step, Simulate, Verify, Merge, Explore, Generate, List };

struct Arguments {
  Command command = Command::Test;
  run::Selection selection;
  std::vector<std::string> files;  ///< of `verify` and `merge`
  campaign::Options campaign;      ///< as far as no other field here holds it
  campaign::SystemOptions systems;
  std::optional<std::uint64_t> seed;
  ExploreRequest exploring;
  bool quiet = false;
  bool stats = false;
  std::size_t wordCount = 0;
  std::vector<std::string> wordsForReplay;  ///< the options that say how to reach and judge the system
};

/// Gives an exit status in their place after it has shown the help, or what is wrong.
std::variant<Arguments, int> parseArguments(const std::string& origin, int argc, const char* const* argv);

}  // namespace txsc::tester
