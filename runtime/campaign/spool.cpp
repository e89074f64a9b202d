#include "runtime/campaign/spool.h"

#include <cerrno>
#include <system_error>

namespace txsc::campaign {

void Spool::append(std::string_view lines) {
  constexpr std::size_t batchBytes = 256 << 10;
  latest_ += lines;
  if (latest_.size() < batchBytes) return;
  if (!file_) file_ = report::makeNamelessFile();
  report::writeAll(file_.get(), latest_, "step lines to a temporary file");
  batchSizes_.push_back(latest_.size());
  latest_.clear();
}

void Spool::pour(const std::function<void(std::string_view)>& sink) {
  if (file_) std::rewind(file_.get());
  for (std::size_t size : batchSizes_) {
    std::string batch(size, '\0');
    if (std::fread(batch.data(), 1, size, file_.get()) != size)
      throw std::system_error(errno, std::generic_category(), "cannot read step lines from a temporary file");
    sink(batch);
  }
  if (!latest_.empty()) sink(latest_);
}

}  // namespace txsc::campaign
