// A doubly linked ring with a dummy node, so there are no special cases.
#include <iostream>
#include <sstream>
#include <string>
using namespace std;

struct Link
{
    long number = 0;
    Link *prev = this;
    Link *next = this;

    ~Link()
    {
        prev->next = next;
        next->prev = prev;
    }
};

int main()
{
    Link dummy;
    string line;
    while (getline(cin, line))
    {
        istringstream words(line);
        string verb;
        long n = 0;
        words >> verb >> n;

        Link *at = dummy.next;
        while (at != &dummy && at->number < n)
            at = at->next;

        if (verb == "add")
        {
            Link *fresh = new Link;
            fresh->number = n;
            fresh->prev = at->prev;
            fresh->next = at;
            at->prev->next = fresh;
            at->prev = fresh;
        }
        else if (verb == "remove")
        {
            if (at != &dummy && at->number == n)
                delete at;
            else
                cout << n << " is not in the list" << endl;
        }
        else if (verb == "print")
        {
            string text;
            for (Link *p = dummy.next; p != &dummy; p = p->next)
                text += (text.empty() ? "" : ", ") + to_string(p->number);
            cout << "[" << text << "]" << endl;
        }
    }
    while (dummy.next != &dummy)
        delete dummy.next;
    return 0;
}
