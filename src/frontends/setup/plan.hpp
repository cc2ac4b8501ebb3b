// A plan works out all of one part's changes in memory before anything is written.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/redactor.hpp"
#include "frontends/setup/outcome.hpp"
#include "frontends/setup/record.hpp"

namespace hubward::setup {

/// Adds the file's name to an error about its text.
Failure fail_in(const Path& file, const Error& error);

/// Returns an empty document if there is no such file.
Result<ConfigDocument> open_document(const Path& file, const Format& format);

class Plan {
 public:
  Plan(Outcome& outcome, Record& record, const Redactor& redactor)
      : outcome_(outcome), record_(record), redactor_(redactor) {}

  /// The edits to one file add up to a single change.
  Result<> edit(const Path& path, const Format& format,
                const std::function<Result<>(ConfigDocument&)>& work);

  /// Creates or updates a file or symlink that is wholly ours. Returns false, and changes nothing,
  /// if the path holds the user's own file, or ours with the user's changes.
  Result<bool> put_file(const Path& path, std::string_view kind, std::string content);

  void note(std::string text) { outcome_.notes.push_back(std::move(text)); }
  void offer_carry_over(std::string text) { outcome_.carry_overs.push_back(std::move(text)); }

  /// Lists the changes in the outcome. When applying, records each change before it writes it.
  Result<> execute(Mode mode, const config::Folders& folders);

 private:
  struct Pending {
    Path path;
    std::string_view kind;
    Content before;
    /// `content` is for a whole file or symlink, and `document` for an edited file.
    std::string content;
    std::optional<ConfigDocument> document;

    [[nodiscard]] const std::string& after() const {
      return document ? document->patch().text() : content;
    }
  };

  [[nodiscard]] Result<> check(const Pending& pending) const;
  Result<> write(const Pending& pending, const config::Folders& folders);

  Outcome& outcome_;
  Record& record_;
  const Redactor& redactor_;
  std::vector<Pending> pending_;
};

/// Reads a file, or a symlink's target if `kind` is `whole_link`.
Result<Content> read_entry(const Path& path, std::string_view kind);

/// Fails if the content is no longer `before`.
Result<> write_entry(const Path& path, std::string_view kind, const Content& before,
                     const Content& after);

}  // namespace hubward::setup
