package dev.likes.service.model;

/** One slice of a type: the unit of Redis slots, flushing, locking and recovery. */
public record Partition(BizType type, int index) {

    @Override
    public String toString() {
        return type.name() + "/" + index;
    }
}
