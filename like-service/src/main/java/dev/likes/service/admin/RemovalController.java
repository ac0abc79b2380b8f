package dev.likes.service.admin;

import dev.likes.service.access.Caller;
import dev.likes.service.model.Ids;
import dev.likes.service.store.BizTypes;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Removal")
class RemovalController {

    private final BizTypes types;
    private final Removals removals;

    RemovalController(BizTypes types, Removals removals) {
        this.types = types;
        this.removals = removals;
    }

    record Removed(long removed) {}

    @DeleteMapping("/api/v1/users/{userId}/likes")
    @Operation(summary = "Erase a user's likes of every type")
    Removed erase(Caller caller, @PathVariable String userId) {
        caller.requireService();
        return new Removed(removals.eraseUser(Ids.parse("userId", userId)));
    }

    @DeleteMapping("/api/v1/likes/{bizType}/{bizId}/users")
    @Operation(summary = "Purge an item's likes")
    Removed purge(Caller caller, @PathVariable String bizType, @PathVariable String bizId) {
        caller.requireService();
        return new Removed(removals.purgeItem(types.named(bizType), Ids.parse("bizId", bizId)));
    }
}
