#include <iostream>
#include <string>

class LinkedList {
public:
    void add(int value) {
        Node** link = find(value);
        *link = new Node{value, *link};
    }

    void remove(int value) {
        Node** link = find(value);
        Node* node = *link;
        if (node == nullptr || node->value != value) {
            std::cout << value << " is not in the list" << std::endl;
            return;
        }
        *link = node->next;
        delete node;
    }

    void print() const {
        std::cout << "[";
        for (Node* n = head; n != nullptr; n = n->next) {
            std::cout << n->value;
            if (n->next != nullptr) std::cout << ", ";
        }
        std::cout << "]" << std::endl;
    }

private:
    struct Node {
        int value;
        Node* next;
    };
    Node* head = nullptr;

    Node** find(int value) {
        Node** link = &head;
        while (*link != nullptr && (*link)->value < value) link = &(*link)->next;
        return link;
    }
};

int main() {
    LinkedList* list = new LinkedList();
    std::string command;
    int value;
    while (std::cin >> command) {
        if (command == "print") list->print();
        else if (command == "add" && std::cin >> value) list->add(value);
        else if (command == "remove" && std::cin >> value) list->remove(value);
    }
    delete list;
    return 0;
}
