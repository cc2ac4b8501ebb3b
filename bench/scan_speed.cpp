// Times the search for secrets in a push, on one core.
//
//   scan-speed ROUNDS FILE TOKEN    where TOKEN stands for hubward's own credential
//
// Each round prints one line, with its nanoseconds of CPU time and the kinds of secrets found.
#include <cstdlib>
#include <ctime>
#include <span>

#include <fmt/format.h>

#include "base/files.hpp"
#include "base/stream_scanner.hpp"

int main(int argc, char** argv) {
  using namespace hubward;
  const std::span words(argv, static_cast<std::size_t>(argc));
  if (words.size() != 4) return EXIT_FAILURE;
  const Result<std::string> text = read_file(words[2], 1024_MiB);
  if (!text) return EXIT_FAILURE;
  const Redactor redactor({Secret(words[3])});
  StreamScanner scanner(redactor);

  // A pipe from git delivers pieces of this size.
  constexpr std::size_t piece_size = 64_KiB;
  for (long rounds = std::strtol(words[1], nullptr, 10); rounds > 0; --rounds) {
    const std::clock_t start = std::clock();
    for (std::size_t at = 0; at < text->size(); at += piece_size)
      scanner.add(std::string_view(*text).substr(at, piece_size));
    const std::vector<FoundSecret> found = scanner.finish();
    fmt::print("{}", (std::clock() - start) * (1'000'000'000 / CLOCKS_PER_SEC));
    for (const FoundSecret& secret : found) fmt::print("\t{}", secret.kind);
    fmt::print("\n");
  }
}
