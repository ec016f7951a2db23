#include <iostream>
#include <sstream>
#include <string>

static bool readNumber(long long &value)
{
    std::string line;
    while (std::cout << "Enter a number: " && std::getline(std::cin, line)) {
        std::istringstream stream(line);
        char extra;
        if (stream >> value && !(stream >> extra))
            return true;
        std::cout << "That is not a whole number.\n";
    }
    return false;
}

int main()
{
    long long total = 0, value = 0;
    std::string line;
    while (std::cout << "Enter an operator: " && std::getline(std::cin, line)) {
        char op = line[0];
        if (op == 'q')
            break;
        if (op != '+' && op != '-' && op != '*') {
            std::cout << "That is not an operator.\n";
            continue;
        }
        if (!readNumber(value))
            break;
        if (op == '+') total += value;
        if (op == '-') total -= value;
        if (op == '*') total *= value;
        std::cout << "Total: " << total << "\n";
    }
    std::cout << "Final total: " << total << "\n";
}
