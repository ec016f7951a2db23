#include <iostream>
#include <memory>
#include <string>

struct Node;
using Ptr = std::shared_ptr<Node>;
struct Node {
    long value;
    Ptr next;
};

void add(Ptr& list, long value) {
    if (list && list->value < value)
        add(list->next, value);
    else
        list = std::make_shared<Node>(Node{value, list});
}

bool take(Ptr& list, long value) {
    if (!list) return false;
    bool found = take(list->next, value);
    if (list->value != value) return found;
    Ptr rest = list->next;
    list = rest;
    return true;
}

int main() {
    Ptr list;
    std::string command;
    long value;
    while (std::cin >> command) {
        if (command == "add" && std::cin >> value) {
            add(list, value);
        } else if (command == "remove" && std::cin >> value) {
            if (!take(list, value)) std::cout << value << " is not in the list\n";
        } else if (command == "print") {
            std::cout << "[";
            for (Ptr p = list; p; p = p->next) std::cout << (p == list ? "" : ", ") << p->value;
            std::cout << "]\n";
        }
    }
}
