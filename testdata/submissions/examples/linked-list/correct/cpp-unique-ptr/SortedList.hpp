#pragma once

#include <memory>
#include <ostream>
#include <utility>

template <typename T>
class SortedList {
    struct Node {
        T value;
        std::unique_ptr<Node> next;
    };
    std::unique_ptr<Node> head_;

    std::unique_ptr<Node>& slotFor(const T& value) {
        auto* slot = &head_;
        while (*slot && (*slot)->value < value) slot = &(*slot)->next;
        return *slot;
    }

public:
    ~SortedList() {
        while (head_) head_ = std::move(head_->next);
    }

    void add(const T& value) {
        auto& slot = slotFor(value);
        auto node = std::make_unique<Node>();
        node->value = value;
        node->next = std::move(slot);
        slot = std::move(node);
    }

    bool remove(const T& value) {
        auto& slot = slotFor(value);
        if (!slot || slot->value != value) return false;
        slot = std::move(slot->next);
        return true;
    }

    friend std::ostream& operator<<(std::ostream& out, const SortedList& list) {
        out << '[';
        for (auto* n = list.head_.get(); n; n = n->next.get()) out << n->value << (n->next ? ", " : "");
        return out << ']';
    }
};
