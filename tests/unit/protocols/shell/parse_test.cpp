#include "protocols/shell/parse.hpp"

#include "support/reading.hpp"

namespace hubward::shell {
namespace {

class Parse : public testing::Test, public ReadingRoom {
 protected:
  bool bash_accepts(const std::string& text) const {
    return run({"bash", "-n"}, text).exit_code == 0;
  }
};

bool is_script_for_a_shell(const Path& file) {
  const std::string start = read_prefix(file, 64).value_or("");
  const std::string_view line = std::string_view(start).substr(0, start.find('\n'));
  return (line.starts_with("#!") && contains(line, "sh")) || file.extension() == ".sh" ||
         contains(file.native(), "bash-completion");
}

}  // namespace

TEST_F(Parse, AgreesWithBashOnCorners) {
  for (const std::string text : {
           "",
           "a;",
           ";",
           "a;;",
           "a & b",
           "a & ;",
           "a &&",
           "a &&\nb",
           "| a",
           "a |\n\nb",
           "! ! a",
           "time",
           "( )",
           "{ }",
           "{ a }",
           "{ a; }",
           "{a;}",
           "{ (a) }",
           "if a; then b; fi fi",
           "if a; then fi",
           "if (a) then (b) fi",
           "i\\\nf a; then b; fi",
           "while a; do b; done > f",
           "while a; done",
           "for a do b; done",
           "for a in; do b; done",
           "for a in b c\ndo d; done",
           "for ((;;)) do a; done",
           "for a in b; { c; }",
           "case a in esac",
           "case a in (b|c) ;; d) e;& f) g;;& esac",
           "case a in b) c esac",
           "case a\nin\nb)\nesac",
           "f() a",
           "f ( ) (a)",
           "function f { a; }",
           "function f () \n{ a; }",
           "f+() { a; }",
           "a=(b\n#c\nd)",
           "a=(b",
           "a[1 + 2]=b",
           "declare a=([b c]=d)",
           "echo a (b)",
           "echo }",
           "echo $(case a in a) b;; esac)",
           "echo $(# )\n)",
           "echo $(a",
           "echo `a",
           "echo `(`",
           "echo ${a",
           "echo ${a:-'}'}",
           R"(echo "${a:-"}"}")",
           "echo \"${a//'/}\"",
           "echo ${#}${##}${!#}",
           "echo $((1 + (2)))",
           "echo $((a) | (b))",
           "((a); (b))",
           "echo $[1]",
           "echo $'a\\'",
           "echo \"a",
           "echo \\",
           "[[ a =~ ^(b c|d)$ ]]",
           "[[ a < b && ( c ) ]]",
           "[[ a",
           "cat <<E",
           "cat <<E\n$(\nE",
           "cat <<",
           "cat <",
           "cat <<'a b'\na b\n)",
           "a $(cat <<E\n)\nE\n)",
           "cat <<E | (\n)\nE\na )",
           "a 2>&1- {b}<&- &>>c",
           "a <(b)>(c)",
           "coproc a b",
           "coproc a { b; }",
       }) {
    EXPECT_EQ(!parse(text).error, bash_accepts(text)) << text;
  }
}

TEST_F(Parse, KeepsWhatPrecedesAnErrorAndSaysWhereItIs) {
  const ParseResult parsed = parse("a\nb; fi");
  EXPECT_EQ(parsed.script.size(), 2U);
  EXPECT_EQ(parsed.error.value_or(SyntaxError()).message, "`fi` is out of place");
  EXPECT_EQ(parsed.error.value_or(SyntaxError()).offset, 5U);
}

TEST_F(Parse, AcceptsEachOfTheSystemsScriptsThatBashDoes) {
  namespace fs = std::filesystem;
  std::size_t scripts = 0;
  for (const char* root : {"/usr/bin", "/usr/sbin", "/usr/lib/git-core",
                           "/usr/share/bash-completion", "/etc", "/var/lib/dpkg/info"}) {
    std::error_code unreadable;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(
             root, fs::directory_options::skip_permission_denied, unreadable)) {
      if (entry.is_symlink() || !is_script_for_a_shell(entry)) continue;
      const std::string text = read_file(entry, 2_MiB).value_or("");
      ++scripts;
      if (const std::optional<SyntaxError> error = parse(text).error) {
        EXPECT_FALSE(bash_accepts(text))
            << entry << ": " << error->message << " at " << error->offset;
      }
    }
  }
  EXPECT_GT(scripts, 20U);
}

}  // namespace hubward::shell
