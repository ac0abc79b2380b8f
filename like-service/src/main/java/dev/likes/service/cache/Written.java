package dev.likes.service.cache;

import dev.likes.service.model.Position;

/** The answer to a write, and the journal's end just after it. Once that is flushed, the write is stored. */
public record Written(Answer answer, Position position) {}
