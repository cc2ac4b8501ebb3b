#include "undo/local.hpp"

namespace hubward::undo {

Result<Review> preview_local(const decide::Deed& /*deed*/,
                             const server::Surroundings& /*surroundings*/,
                             const Deadline& /*deadline*/) {
  return fail(Fault::failed, "there is no snapshot");
}

Result<Review> take_back_local(const decide::Deed& deed, const std::string& /*redo*/,
                               const server::Surroundings& surroundings,
                               const decide::Journal& /*journal*/, const Deadline& deadline) {
  return preview_local(deed, surroundings, deadline);
}

}  // namespace hubward::undo
