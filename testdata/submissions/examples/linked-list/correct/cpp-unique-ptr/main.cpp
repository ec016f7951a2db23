#include <iostream>
#include <string>

#include "SortedList.hpp"

int main() {
    std::ios::sync_with_stdio(false);
    SortedList<long long> list;
    long long n;
    for (std::string command; std::cin >> command;) {
        if (command == "print") {
            std::cout << list << '\n';
        } else if (command == "add" && std::cin >> n) {
            list.add(n);
        } else if (command == "remove" && std::cin >> n && !list.remove(n)) {
            std::cout << n << " is not in the list\n";
        }
    }
}
