// The length of the longest rising subsequence, for each of many tests. BRUTE takes the slow way.
#include <bits/stdc++.h>
using namespace std;

int longest(const vector<int> &a) {
#ifdef BRUTE
    vector<int> ending(a.size(), 1);
    for (size_t i = 0; i < a.size(); i++)
        for (size_t j = 0; j < i; j++)
            if (a[j] < a[i]) ending[i] = max(ending[i], ending[j] + 1);
    return *max_element(ending.begin(), ending.end());
#else
    vector<int> ends;
    for (int x : a) {
        auto place = lower_bound(ends.begin(), ends.end(), x);
        if (place == ends.end()) ends.push_back(x);
        else *place = x;
    }
    return ends.size();
#endif
}

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int tests;
    cin >> tests;
    for (int n; tests-- && cin >> n;) {
        vector<int> a(n);
        for (int &x : a) cin >> x;
        cout << longest(a) << "\n";
    }
}
