package dev.likes.service.redis;

import dev.likes.service.model.Position;

/**
 * What one try at a change came to.
 *
 * @param outcome YES if it changed something; its depth is that of the change's page
 * @param item the item afterwards, or what it lacks
 * @param position the journal's end just after the try; once that is flushed, the change is stored
 * @param stamp holds if the item has to be loaded
 */
public record WriteResult(Answer outcome, Lookup item, Position position, Stamp stamp) {

    public boolean changed() {
        return outcome.kind() == Answer.Kind.YES;
    }
}
