#include <fstream>
#include <iostream>
using namespace std;

int main(int argc, char* argv[]) {
    if (argc != 3) {
        cerr << "Wrong number of arguments" << endl;
        return 1;
    }
    ofstream out(argv[2], ios::binary);
    ifstream in(argv[1], ios::binary);
    if (!in || !out) {
        cerr << "Could not open the files" << endl;
        return 1;
    }
    int c;
    while ((c = in.get()) != EOF) {
        int n = 1;
        while (n < 255 && in.peek() == c) {
            in.get();
            n++;
        }
        out.put(n).put(c);
    }
}
