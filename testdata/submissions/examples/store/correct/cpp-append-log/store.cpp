// Every change is appended to a journal, which is replayed at start.
// "+key" is followed by a line with the value; "-key" stands alone.
#include <fstream>
#include <iostream>
#include <map>
#include <string>
#include <vector>

class Journal {
public:
    Journal() {
        std::ifstream in(path);
        for (std::string line; std::getline(in, line);) {
            if (line[0] == '+')
                std::getline(in, items[line.substr(1)]);
            else
                items.erase(line.substr(1));
        }
    }
    void append(const std::string& record) { std::ofstream(path, std::ios::app) << record << '\n'; }

    std::map<std::string, std::string> items;

private:
    const char* path = "journal.log";
};

int main(int argc, char** argv) {
    const std::vector<std::string> args(argv + 1, argv + argc);
    Journal journal;

    if (args.size() == 3 && args[0] == "set") {
        journal.append("+" + args[1] + "\n" + args[2]);
    } else if (args.size() == 2 && (args[0] == "get" || args[0] == "delete")) {
        auto it = journal.items.find(args[1]);
        if (it == journal.items.end()) {
            std::cerr << "Key not found.\n";
            return 2;
        }
        if (args[0] == "get")
            std::cout << it->second << '\n';
        else
            journal.append("-" + args[1]);
    } else if (args.size() == 1 && args[0] == "keys") {
        for (const auto& item : journal.items) std::cout << item.first << '\n';
    } else {
        std::cerr << "Commands:\n  set KEY VALUE\n  get KEY\n  delete KEY\n  keys\n";
        return 2;
    }
}
