#include "frontends/setup/settings_editor.hpp"

#include "base/config/load.hpp"
#include "enforce/policy/names.hpp"
#include "frontends/setup/disk.hpp"
#include "frontends/setup/plan.hpp"

namespace hubward::setup {

KeyPath settings_path(const ConfigDocument& document, const std::vector<std::string>& key) {
  // Buckler's files may have the tier at the top.
  if (key == std::vector<std::string>{"core", "tier"} && document.at({"tier"}).is_string())
    return {"tier"};
  KeyPath path;
  for (std::string name : key) {
    const Json& table = document.at(path);
    for (const auto& entry : table.items()) {
      if (table.is_object() && policy::same_name(entry.key(), name)) name = entry.key();
    }
    path.emplace_back(std::move(name));
  }
  return path;
}

Result<> change_setting(const Path& file, const std::vector<std::string>& key, const Json& value) {
  ConfigDocument document = TRY(open_document(file, toml_format));
  const KeyPath path = settings_path(document, key);
  if (is_same(document.at(path), value)) return {};
  TRY(document.set(path, value));
  config::Settings checked;
  TRY(config::apply_file(checked, document.patch().text(), file.native()));
  TRY(create_folders(file.parent_path()));
  return write_content(file, document.patch().text());
}

}  // namespace hubward::setup
