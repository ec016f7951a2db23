#include <iostream>
#include <string>
using namespace std;

struct Item {
    long num;
    long copies;
    Item *next;
};

Item *before(Item *p, long num) {
    while (p->next && p->next->num < num) p = p->next;
    return p;
}

int main() {
    Item start = {0, 0, nullptr};
    string cmd;
    long num;
    while (cin >> cmd) {
        if (cmd == "add" && cin >> num) {
            Item *p = before(&start, num);
            if (!p->next || p->next->num != num) p->next = new Item{num, 0, p->next};
            p->next->copies++;
        } else if (cmd == "remove" && cin >> num) {
            Item *p = before(&start, num);
            Item *old = p->next;
            if (old && old->num == num) {
                if (--old->copies == 0) {
                    delete old;
                    p->next = old->next;
                }
            } else {
                cout << num << " is not in the list\n";
            }
        } else if (cmd == "print") {
            cout << '[';
            const char *sep = "";
            for (Item *p = start.next; p; p = p->next) {
                for (long i = 0; i < p->copies; i++) {
                    cout << sep << p->num;
                    sep = ", ";
                }
            }
            cout << "]\n";
        }
    }
    while (Item *p = start.next) {
        start.next = p->next;
        delete p;
    }
}
