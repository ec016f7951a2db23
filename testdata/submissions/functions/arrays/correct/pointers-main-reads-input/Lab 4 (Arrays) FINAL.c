#include<stdio.h>
#include<stdlib.h>
#include<stdbool.h>
#include<limits.h>

int calls = 0;
char buffer[200];

int length(const char *s){
	const char *p=s;
	while(*p) p++;
	return p-s;
}

void reverse(int values[], int count){
	calls++;
	if(count<2) return;
	int *a=values, *b=values+count-1;
	while(a<b){ int t=*a; *a++=*b; *b--=t; }
}

bool bounds(const int *values, int count, int *least, int *most){
	int unused;
	printf("bounds: count=%d\n",count);
	if(count<=0) return false;
	int lo=INT_MAX, hi=INT_MIN;
	while(count--){
		if(*values<lo) lo=*values;
		if(*values>hi) hi=*values;
		values++;
	}
	*least=lo; *most=hi;
	return true;
}

int count_words(const char *text){
	int words=0;
	while(*text){
		while(*text==' ') text++;
		if(*text) words++;
		while(*text && *text!=' ') text++;
	}
	printf("words=%d",words);
	return words;
}

char* repeat(const char *text, int times){
	char *r=(char*)malloc((size_t)length(text)*times+1);
	char *p=r;
	while(times-- > 0)
		for(const char *q=text;*q;q++) *p++=*q;
	*p=0;
	return r;
}

int main(){
	int n=-1;
	while(n!=0){
		printf("Text and times (0 stops): ");
		scanf("%199s %d",buffer,&n);
		char *r=repeat(buffer,n>0?n:0);
		puts(r);
		free(r);
	}
}
