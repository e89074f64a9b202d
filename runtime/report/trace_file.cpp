#include "runtime/report/trace_file.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "runtime/report/process_text.h"
#include "runtime/run/history.h"
#include "runtime/run/log.h"

namespace txsc::report {
namespace {

constexpr std::size_t batchBytes = 16 << 10;

}  // namespace

TraceFile::TraceFile(run::Engine& engine, const ir::Model& model, std::string path, Place place)
    : engine_(engine),
      model_(model),
      path_(std::move(path)),
      isSource_(path_.ends_with(".txs")),
      place_(isStream(path_) ? Place::Aside : place) {}

bool TraceFile::isReplayable(const std::string& path) {
  return !path.empty() && !path.ends_with(".txs") && !isStream(path);
}

void TraceFile::publish() const {
  if (place_ == Place::Aside) copyTo(path_, file_.get());
}

void TraceFile::refuse() const {
  throw run::UsageError(fmt::format("cannot write the trace to {}: {}", path_, std::strerror(errno)));
}

void TraceFile::begin() {
  if (!file_) file_ = place_ == Place::AtPath ? openForWriting(path_) : makeNamelessFile();
  isStale_ = false;
  cutTo(0);
  starts_.clear();
  if (isSource_) pending_ = traceHeader(engine_.program(), model_, TraceForm::Purpose);
  sizeBeforeClosing_ = size();
}

void TraceFile::step(const run::Step& step) {
  if (isStale_) begin();
  if (starts_.size() == run::History::longestOrder) starts_.pop_front();
  starts_.push_back(size());
  if (isSource_) {
    writePrefix(engine_, step.action, TraceForm::Purpose, pending_);
  } else {
    run::writeStep(engine_, step, pending_);
    pending_ += '\n';
  }
  if (!step.closing) sizeBeforeClosing_ = size();
  if (pending_.size() >= batchBytes) pause();
}

void TraceFile::reorder(std::span<const run::Step> latest) {
  const std::size_t kept = starts_.size() - latest.size();
  cutTo(starts_[kept]);
  starts_.resize(kept);
  for (const run::Step& each : latest) step(each);
}

/// The file is whole after every write: the next one goes over the footer.
void TraceFile::pause() {
  if (isStale_) return;
  const std::size_t end = size();
  if (isSource_) pending_ += traceFooter(TraceForm::Purpose);
  for (std::size_t done = 0; done < pending_.size();) {
    const ssize_t count = pwrite(fileno(file_.get()), pending_.data() + done, pending_.size() - done,
                                 static_cast<off_t>(written_ + done));
    if (count < 0) refuse();
    done += count;
  }
  written_ = end;
  pending_.clear();
}

void TraceFile::finish(bool failed) {
  if (isStale_) begin();
  if (!failed) cutTo(sizeBeforeClosing_);
  pause();
}

void TraceFile::cutTo(std::size_t size) {
  pending_.resize(size - std::min(size, written_));
  if (size > written_) return;
  written_ = size;
  if (ftruncate(fileno(file_.get()), static_cast<off_t>(size)) != 0) refuse();
}

}  // namespace txsc::report
