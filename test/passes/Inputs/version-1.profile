jaot-profile 1
method Main apply (Ljava/util/function/IntUnaryOperator;I)I 2899305996 10000
 receiver 2 Main$$Lambda.1 100
 receiver 2 Main$$Lambda.3 9900
method Main lambda$static$2 (I)I 1805349990 9900
method Main main ([Ljava/lang/String;)V 2267549690 1
 edge 8 11 10000
 edge 8 40 1
 edge 18 21 100
 edge 18 25 9900
 edge 49 56 1
 receiver 44 java/io/PrintStream 1
method Main twice (I)I 2581660944 100
method Main$$Lambda.1 applyAsInt (I)I 1205200848 100
method Main$$Lambda.3 applyAsInt (I)I 1205200848 9900
end
