// A folder that real git has listed, with an index beside it.
#pragma once

#include "base/process.hpp"
#include "base/text.hpp"
#include "codesearch/search/search.hpp"
#include "support/testing.hpp"

namespace hubward {

class IndexedTree {
 public:
  IndexedTree() {
    ok(create_folders(root()));
    git({"init", "--quiet"});
  }

  [[nodiscard]] Path root() const { return scratch_ / "clone"; }
  [[nodiscard]] Path index_folder() const { return scratch_ / "index"; }
  [[nodiscard]] const std::shared_ptr<const clone::Tree>& tree() const { return tree_; }

  void write(const std::string& path, std::string_view content) const {
    scratch_.write("clone/" + path, content);
  }

  /// Makes the files as they are now the commit, and waits for its index.
  void commit() {
    git({"add", "--all", "--force"});
    const std::string id(trim(git({"write-tree"})));
    tree_ = std::make_shared<clone::Tree>(clone::Tree::parse(git({"ls-tree", "-r", "-z", id})));
    index_->ensure_indexed(tree_);
    await_index();
  }

  void await_index() { index_->wait(ample_time()); }

  /// As another process would.
  void reopen() {
    index_ = fresh_index();
    index_->ensure_indexed(tree_);
    await_index();
  }

  [[nodiscard]] std::vector<Path> segments() const {
    std::vector<Path> paths;
    for (const std::string& name : ok(list_folder(index_folder()))) {
      paths.push_back(index_folder() / name);
    }
    return paths;
  }

  Result<search::Results> find(const search::Query& query) { return find(query, index_.get()); }
  Result<search::Results> scan(const search::Query& query) const { return find(query, nullptr); }

  [[nodiscard]] ProcessResult run_here(std::vector<std::string> argv) const {
    return ok(run({.argv = std::move(argv), .directory = root(), .environment = environment_},
                  ample_time()));
  }

 private:
  std::string git(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), "git");
    const ProcessResult finished = run_here(std::move(arguments));
    EXPECT_EQ(finished.exit_code, 0) << finished.stderr_text;
    return finished.output;
  }

  Result<search::Results> find(const search::Query& query, index::Index* index) const {
    return search::find({root(), tree_, Descriptor()}, index, query, environment_, ample_time());
  }

  [[nodiscard]] std::unique_ptr<index::Index> fresh_index() const {
    const auto warn = [](std::string_view warning) { ADD_FAILURE() << warning; };
    return std::make_unique<index::Index>(index_folder(), root(), warn, [] {});
  }

  Scratch scratch_;
  Environment environment_ = Environment::of_this_process().for_child({});
  std::shared_ptr<const clone::Tree> tree_;
  std::unique_ptr<index::Index> index_ = fresh_index();
};

/// The path and number of each matching line.
using Places = std::vector<std::pair<std::string, std::size_t>>;

inline Places places_of(const search::Results& hits) {
  Places places;
  for (const search::Line& line : hits.lines) {
    if (line.matches && line.shown) places.emplace_back(line.path, line.number);
  }
  return places;
}

}  // namespace hubward
