#pragma once

#include <functional>
#include <string>
#include <vector>

#include "runtime/report/files.h"

namespace txsc::campaign {

/// Lines that wait for their turn: in memory while they are few, and then in a file without a name.
class Spool {
 public:
  void append(std::string_view lines);
  /// Gives all lines to `sink`, in whole lines, once.
  void pour(const std::function<void(std::string_view)>& sink);

 private:
  report::File file_;
  std::vector<std::size_t> batchSizes_;  ///< in the file
  std::string latest_;
};

}  // namespace txsc::campaign
