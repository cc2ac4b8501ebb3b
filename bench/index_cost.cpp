// Times the index's own work, apart from git's.
//
//   index-cost CLONE FOLDER
//
// For each line of input, it brings the index in FOLDER up to the clone's commit, and prints the
// milliseconds that this took and the bytes of text that the commit has.
#include <cstdlib>
#include <iostream>
#include <span>

#include "base/process.hpp"
#include "codesearch/index/refresh.hpp"

namespace {

using namespace hubward;

Result<> time_refreshes(index::RefreshRequest refresh) {
  const Deadline deadline(std::chrono::hours(1));
  for (std::string line; std::getline(std::cin, line);) {
    const ProcessResult listing = TRY(run({.argv = {"git", "ls-tree", "-r", "-z", "HEAD"},
                                           .directory = refresh.root,
                                           .environment = Environment::of_this_process()},
                                          deadline));
    refresh.tree = std::make_shared<clone::Tree>(clone::Tree::parse(listing.output));
    const auto start = SteadyClock::now();
    const auto catalog = TRY(index::refresh_index(refresh, deadline));
    const std::chrono::duration<double, std::milli> taken = SteadyClock::now() - start;
    refresh.known = catalog->segments();
    std::cout << taken.count() << ' ' << catalog->text_size() << '\n' << std::flush;
  }
  return {};
}

}  // namespace

int main(int argc, char** argv) {
  const std::span words(argv, static_cast<std::size_t>(argc));
  if (words.size() != 3) return EXIT_FAILURE;
  const Result<> done = time_refreshes({.folder = words[2], .root = words[1]});
  if (!done) std::cerr << done.error().text() << '\n';
  return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
