#include "runtime/report/files.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <charconv>
#include <cstdlib>
#include <filesystem>
#include <optional>
#include <stdexcept>
#include <system_error>

#include "runtime/connect/descriptor.h"

namespace txsc::report {
namespace {

namespace fs = std::filesystem;

std::system_error failure(const char* verb, const std::string& name) {
  const int error = errno;
  return {error, std::generic_category(), fmt::format("cannot {} {}", verb, name)};
}

/// Whoever may read it may run it.
void makeExecutable(const fs::path& path) {
  const auto readable =
      fs::status(path).permissions() & (fs::perms::owner_read | fs::perms::group_read | fs::perms::others_read);
  fs::permissions(path, static_cast<fs::perms>(static_cast<unsigned>(readable) >> 2), fs::perm_options::add);
}

/// Opened anew by its name, an open file would get a second position, and the two writers would overwrite each other.
std::optional<int> descriptorNamed(std::string_view path) {
  constexpr std::string_view folder = "/dev/fd/";
  if (path == "/dev/stdin") return STDIN_FILENO;
  if (path == "/dev/stdout") return STDOUT_FILENO;
  if (path == "/dev/stderr") return STDERR_FILENO;
  int number = 0;
  if (!path.starts_with(folder) ||
      std::from_chars(path.begin() + folder.size(), path.end(), number) != std::from_chars_result{path.end(), {}})
    return std::nullopt;
  return number;
}

File duplicate(int descriptor) {
  const int copy = fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
  File file(copy < 0 ? nullptr : fdopen(copy, "wb"));
  if (!file && copy >= 0) close(copy);
  return file;
}

/// Gives `take` the rest of the file, block by block.
void readBlocks(std::FILE* file, const std::string& name, const auto& take) {
  std::array<char, 1 << 16> block;
  while (std::feof(file) == 0) {
    const std::size_t count = std::fread(block.data(), 1, block.size(), file);
    if (std::ferror(file) != 0) throw failure("read", name);
    take(std::string_view(block.data(), count));
  }
}

fs::path resolve(const std::string& path) {
  std::error_code error;
  fs::path resolved = fs::weakly_canonical(fs::absolute(path), error);
  return error ? fs::path(path) : resolved;
}

/// A new file beside the one at `path`, which goes again unless it takes that one's place.
class Draft {
 public:
  Draft(const std::string& path, std::string_view bytes)
      : target_(resolve(path)), draft_(fmt::format("{}.{}.partial", target_.string(), gettid())) {
    if (access(path.c_str(), W_OK) != 0 && errno != ENOENT && errno != ETXTBSY) throw failure("write", path);
    const File file(std::fopen(draft_.c_str(), "wbxe"));
    if (!file) throw failure("write", path);
    removal_.reset(draft_.c_str());
    writeAll(file.get(), bytes, path);
  }

  void publish(bool executable) {
    if (fs::exists(target_)) fs::permissions(draft_, fs::status(target_).permissions());
    if (executable) makeExecutable(draft_);
    fs::rename(draft_, target_);
  }

 private:
  struct Remove {
    void operator()(const char* path) const { std::remove(path); }
  };

  fs::path target_;
  fs::path draft_;
  std::unique_ptr<const char, Remove> removal_;
};

}  // namespace

std::string readFile(const std::string& path, std::size_t mostMegabytes) {
  const File file(std::fopen(path.c_str(), "rbe"));
  if (!file) throw failure("read", path);
  std::string bytes;
  readBlocks(file.get(), path, [&](std::string_view block) {
    bytes += block;
    if (bytes.size() > mostMegabytes << 20)
      throw std::runtime_error(fmt::format("{} is larger than {} MB", path, mostMegabytes));
  });
  return bytes;
}

std::string contentsOf(std::FILE* file) {
  std::string bytes;
  std::rewind(file);
  readBlocks(file, "a temporary file", [&](std::string_view block) { bytes += block; });
  return bytes;
}

bool isStream(const std::string& path) {
  std::error_code unknown;
  return descriptorNamed(path) || (fs::exists(path, unknown) && !fs::is_regular_file(path, unknown));
}

File openForWriting(const std::string& path) {
  const std::optional<int> descriptor = descriptorNamed(path);
  File file = descriptor ? duplicate(*descriptor) : File(std::fopen(path.c_str(), "wbe"));
  if (!file) throw failure("write", path);
  return file;
}

void requireWritable(const std::string& path) {
  if (!isStream(path)) {
    const Draft trial(path, std::string(4096, ' '));
  } else if (!fs::is_fifo(path)) {  // whose reader would take the closing for the end
    const File stream = openForWriting(path);
    if (write(fileno(stream.get()), "", 0) != 0) throw failure("write", path);
  }
}

void replaceFile(const std::string& path, std::string_view bytes, bool executable) {
  if (isStream(path))
    writeAll(openForWriting(path).get(), bytes, path);
  else
    Draft(path, bytes).publish(executable);
}

void writeAll(std::FILE* file, std::string_view bytes, const std::string& name) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), file) != bytes.size() || std::fflush(file) != 0)
    throw failure("write", name);
}

void copyTo(const std::string& path, std::FILE* from) {
  const File file = openForWriting(path);
  std::rewind(from);
  readBlocks(from, "a temporary file", [&](std::string_view block) { writeAll(file.get(), block, path); });
}

bool isSameFile(const std::string& left, const std::string& right) {
  std::error_code absent;
  return !isStream(left) && (fs::equivalent(left, right, absent) || resolve(left) == resolve(right));
}

std::string makeTemporaryFile(std::string_view suffix) {
  const char* folder = std::getenv("TMPDIR");
  std::string path = fmt::format("{}/txsc-XXXXXX{}", folder == nullptr || *folder == '\0' ? "/tmp" : folder, suffix);
  const connect::Descriptor file(mkostemps(path.data(), static_cast<int>(suffix.size()), O_CLOEXEC));
  if (!file) throw failure("write", path);
  return path;
}

File makeNamelessFile() {
  const std::string path = makeTemporaryFile("");
  File file(std::fopen(path.c_str(), "r+be"));
  if (!file) throw failure("write", path);
  unlink(path.c_str());
  return file;
}

}  // namespace txsc::report
