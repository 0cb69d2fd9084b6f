La sopa está caliente.
Mi madre cocina arroz con verduras todos los días.
¿Dónde está el cuchillo grande?
Por favor, pon la leche en la nevera.
Comemos en el jardín cuando hace buen tiempo.
El pan está en la mesa.
He comprado pescado fresco en el mercado.
A los niños no les gustan las cebollas.
¿Quieres una taza de café?
Mi padre lava los platos después de la cena.
Necesitamos harina, azúcar y tres huevos para el pastel.
El gato duerme debajo de la mesa.
Corta los tomates en trozos pequeños.
Creo que la salsa necesita más sal.
El pollo todavía está en el horno.
Mi hermana bebe té sin azúcar.
¿Quién se ha comido el último trozo de pastel?
La cocina es pequeña pero muy limpia.
Cuando el agua hierva, añade la pasta.
Mañana cocinaremos para nuestros amigos.
No hay leche en la nevera.
Mi abuela hornea un pastel los domingos.
¿Puedes abrir la ventana, por favor?
El café estaba demasiado fuerte para mí.
Tengo hambre porque hoy no he comido.
Mi hermano pela las patatas con un cuchillo pequeño.
La cena está casi lista.
Los invitados han traído una botella de vino tinto.
Calienta el aceite de oliva en una sartén grande.
Esta receta es muy fácil.
Nunca comemos carne los viernes.
Los vasos están en el armario junto a la ventana.
Quisiera un vaso de agua.
¿Por qué el horno todavía está frío?
El perro espera delante de la puerta mientras comemos.
Mezcla la harina con la mantequilla.
Las manzanas de nuestro jardín son muy dulces.
Ayer mi padre hizo una ensalada con tomates y queso.
Tienes que lavar las verduras con agua fría.
El arroz necesita veinte minutos.
No puedo encontrar la sal.
Los niños beben leche en el desayuno.
Si tenemos tiempo, haremos un postre.
La nevera vieja está casi vacía.
Dame una cuchara limpia, por favor.
Nuestro vecino vende huevos y miel.
El pescado sabe mejor con limón.
¿Qué comemos esta noche?
Mi madre dice que la sopa está lista.
Siempre bebo café con leche por la mañana.
La mantequilla está en la nevera.
Fríe las cebollas con un poco de ajo.
Hemos comido demasiado chocolate.
El pastel que hizo mi hermana estaba delicioso.
¿Todavía hay pan en la cocina?
Mi abuelo lee el periódico durante el desayuno.
La olla es demasiado pequeña para las patatas.
¡Cierra la puerta de la nevera!
En invierno a menudo comemos sopa con pan.
He olvidado los huevos.
Mi hermano quiere aprender a cocinar.
Los platos están limpios, pero los vasos están sucios.
¿Cuánto azúcar necesitamos?
Toda la casa huele a pan fresco.
Ella corta el queso y él abre el vino.
Pon el pastel en el horno durante cuarenta minutos.
El té ya está frío.
Compramos fruta y verduras en el mercado los sábados.
Nadie quiere limpiar la cocina.
Mi hija pone la mesa mientras yo hago la ensalada.
Este queso es muy caro.
¿Has probado la salsa?
La carne debe quedarse en el horno durante una hora.
Prefiero el vino blanco.
Mi hijo come una manzana después del almuerzo.
Las fresas están en el cuenco azul.
Aunque la receta es difícil, quiero probarla.
Necesitamos una sartén nueva.
Los invitados vienen a las ocho.
Añade un poco de sal y pimienta.
Mi abuela siempre cocinaba sin receta.
¡El gato se ha comido el pescado!
¿Podemos comer hoy en la cocina?
Yo lavo las zanahorias y mi hermana pela las patatas.
La botella está vacía.
En verano bebemos agua fría con limón.
No sé dónde está el azúcar.
Mi padre hace la mejor sopa de la familia.
Hay seis huevos en la nevera.
Sirve el pollo con arroz y una ensalada verde.
El cuchillo no está muy afilado.
Los niños han hecho galletas para su abuela.
¿Tenemos suficientes sillas para los invitados?
Después de la cena bebemos té en el jardín.
Los tomates todavía están verdes.
Mi madre ha comprado una mesa nueva para la cocina.
Si tienes hambre, puedes comer una naranja.
Remueve la sopa con una cuchara de madera.
Él nunca bebe café por la noche.
El pan del mercado es mejor que nuestro pan.
¿Quién cocina hoy?
Hago una salsa con tomates y ajo.
Los tenedores y las cucharas están en el cajón.
Tenemos que comprar leche antes de que cierre la tienda.
El postre estaba demasiado dulce.
Mi hermana no come carne, pero come pescado.
¡Lávate las manos antes de la cena!
El agua hierve en la olla grande.
He encontrado la receta en un libro viejo.
¿Quieres más arroz?
Los domingos toda la familia come junta.
La leche no está fresca.
Mi hermano ha roto dos vasos y un plato.
Esperamos porque las patatas no están listas.
Corta el pan con el cuchillo grande.
La miel está junto al té.
Nuestros amigos traen el postre.
Creo que tenemos suficiente pan para mañana.
¿Por qué nunca comes verduras?
Mi abuelo hace mermelada con las fresas del jardín.
La sartén está muy caliente.
En el desayuno como pan con mantequilla y miel.
¿Puedes ayudarme en la cocina?
La sopa estaría mejor con más pimienta.
Hemos cocinado pasta para los niños.
El perro no puede entrar en la cocina.
Pela las manzanas y córtalas en trozos pequeños.
Los huevos están muy frescos.
Mi madre abre la ventana porque la cocina huele a pescado.
¿Dónde están las tazas limpias?
Compraré la carne mañana.
La ensalada necesita aceite, vinagre y sal.
Mi hija bebe un vaso de zumo de naranja cada mañana.
¡El almuerzo está en la mesa!
El vino que trajeron los invitados es muy bueno.
No tenemos harina.
Mi padre fríe el pescado en aceite de oliva.
¿Cuántas patatas necesitas para la sopa?
El horno nuevo es mejor que el horno viejo.
Yo limpio la mesa y tú lavas los platos.
¡No olvides los limones!
Cuando era niño, siempre comíamos en la cocina.
Las judías necesitan más agua.
Mi hijo quiere un trozo de pastel de chocolate.
La harina está en el armario, detrás del azúcar.
Hoy comemos pollo con patatas.
¿El café todavía está caliente?
Mi abuela dice que la mantequilla es mejor que el aceite.
Pon los platos en la mesa.
Nunca he cocinado pescado.
Los niños comen helado en el jardín.
Si la salsa está demasiado espesa, añade un poco de agua.
Nuestra cocina tiene una ventana grande.
Ella ha comprado un kilo de tomates.
El queso huele muy fuerte.
Podemos hacer una ensalada mientras el pollo está en el horno.
¿Qué hay en la olla?
Mi hermano come pan con queso cada noche.
Mezcla los huevos con el azúcar en un cuenco.
La fruta es barata en verano.
Tengo sed y la botella de agua está vacía.
Los invitados se han comido todo el pan.
Ahora puedes cortar las cebollas.
Mi hermana busca la receta del pastel de manzana.
La mesa es demasiado pequeña para ocho invitados.
¡Gracias por la deliciosa cena!
A menudo cocinamos juntos el fin de semana.
El arroz está listo, pero la carne necesita diez minutos.
¿Has comprado el pan?
El gato bebe leche de un cuenco pequeño.
Cocino las zanahorias con mantequilla y un poco de azúcar.
Esta sopa está demasiado salada.
Mi padre no sabe dónde está la sartén.
Trae dos sillas del jardín, por favor.
Hay un pastel en el horno.
Nuestro vecino ha traído manzanas de su jardín.
Comemos mucha fruta.
Antes del desayuno mi madre bebe una taza de té.
¿Quién quiere más sopa?
La pasta sabe bien con queso y pimienta negra.
Hoy tengo que limpiar el horno.
Las galletas son para los niños.
Si tuviera más tiempo, hornearía pan todos los días.
Él lava la fruta con agua fría.
La tienda junto a nuestra casa vende buen queso.
El desayuno está listo a las siete.
Calienta la leche en una olla pequeña.
Mi abuelo prefiere el café sin leche.
¿Las patatas ya están en el horno?
Hemos olvidado la sal, y ahora el pan no sabe bien.
Las manzanas rojas son dulces.
Mi madre corta la carne en trozos pequeños.
Necesito un tenedor y un cuchillo.
Los niños ayudan en la cocina cuando tienen tiempo.
¡Prueba un trozo de este queso!
El pescado era fresco y barato.
Esta noche mi hermano cocina para toda la familia.
¿Dónde puedo comprar verduras frescas?
Los platos sucios todavía están en la mesa.
Bebemos un vaso de vino tinto con la carne.
Espero que los invitados tengan hambre.
El ajo está en el cajón.
Mi hermana ha hecho una sopa con zanahorias y patatas.
¡No abras el horno!
El perro come carne y arroz.
Después del almuerzo mi abuelo duerme en el jardín.
¿Puedo tomar un trozo de pan?
La salsa se hace con mantequilla, harina y leche.
Tenemos un jardín pequeño con tomates y judías.
La taza está demasiado caliente.
Mi hijo pone la mesa y mi hija trae el agua.
No bebo vino.
Sirve el pastel con fresas y nata.
¿Por qué la leche está en la mesa y no en la nevera?
Ayer comimos pescado con verduras.
Mi abuela tiene una receta muy antigua para esta sopa.
El agua está demasiado fría.
Tienes que probar el postre.
Las naranjas que compré ayer no son dulces.
Mi padre compra pan cada mañana.
¿Hay suficiente helado para los niños?
Lava el arroz y cocínalo con un poco de sal.
La cocina está sucia otra vez.
Queremos comer en casa esta noche.
Ella dice que el pastel necesita más azúcar.
Las tazas blancas son nuevas.
He puesto el queso en la nevera.
¿Cuándo vienen nuestros amigos?
Mi hermano fríe dos huevos en la sartén pequeña.
Sin ajo la salsa no sabe bien.
El mercado está cerrado los domingos.
Dale al perro un poco de agua.
No podemos hacer el pastel porque no tenemos huevos.
Los limones están junto a las naranjas.
Mi madre y mi hermana preparan la cena.
¿Cómo haces esta salsa?
Como una ensalada en el almuerzo casi todos los días.
La carne está demasiado cara hoy.
Añade los tomates y remueve la salsa lentamente.
Los niños ya duermen, así que comemos solos.
Este cuchillo corta muy bien.
Mi hija ha aprendido a hornear pan.
¿Quieres té o café?
Hay demasiada sal en la sopa.
El gato espera delante de la nevera cada mañana.
Hemos lavado todos los vasos.
El chocolate está en el armario, pero los niños no lo saben.
Busco el aceite de oliva.
Cocina las patatas durante veinte minutos.
Mi abuela hace la mejor mermelada.
Por la noche solo comemos pan y queso.
¿Quién ha abierto la botella de vino?
Las verduras del mercado siempre están frescas.
Haré el café si tú lavas las tazas.
El cuenco está lleno de fruta.
Mi padre lee la receta mientras mi madre pela las cebollas.
Necesitamos más platos.
El pollo con limón estaba muy bueno.
¿Puedes comprar un kilo de patatas en el mercado?
Nadie ha probado mi ensalada.
En invierno mi abuelo bebe leche caliente con miel.
Cierra la ventana, la sopa se enfría.
La cuchara está debajo de la silla.
Creo que el pescado está listo.
Nuestros invitados no comen carne.
Para esta receta necesitas cuatro manzanas y un limón.
¿Qué quieres para el desayuno?
Mi hermana limpia la cocina después del almuerzo.
El pan está duro, pero podemos hacer una sopa con él.
Él ha cocinado demasiado arroz.
Pon la mantequilla en la sartén caliente.
Las fresas son caras en invierno.
Siempre bebemos agua con la cena.
No sé si tenemos suficiente leche.
El pastel huele a chocolate.
Mi hijo no quiere comer las judías.
¿Has puesto la mesa?
La olla grande está en el armario debajo de la ventana.
El fin de semana desayunamos en el jardín.
El zumo de naranja está muy frío.
Mi madre quiere comprar una nevera nueva.
Corta el limón y añade el zumo.
Los invitados beben café mientras lavamos los platos.
Hoy solo he comido una manzana.
¿Es difícil esta receta?
Mi hermano siempre olvida la sal cuando cocina pasta.
La nata es para el postre.
Hemos comprado dos botellas de vino blanco para la cena.
¡Come despacio, el arroz está muy caliente!
La puerta de la cocina está abierta.
Mi abuela cocina mejor que mi madre.
Si no hay mantequilla, puedes usar aceite.
Las cebollas están en la sartén.
Quiero hacer un pastel para mi hermana.
¿Por qué la cocina huele a ajo?
Los niños quieren pasta con salsa de tomate otra vez.
Nuestra mesa es muy vieja.
Ella mezcla el arroz con las verduras y los huevos.
Comeremos cuando mi padre venga a casa.
El té sabe mejor con miel.
Por favor, trae el pan y la mantequilla.
Me he cortado el dedo con el cuchillo nuevo.
Hay tres tomates y una cebolla en la mesa.
Mi padre tiene hambre.
La sopa que comimos ayer estaba mejor.
¿Necesitamos más vino?
Mi hija lava las fresas para el postre.
El horno debe estar muy caliente para el pan.
Nunca compramos mermelada porque mi abuela la hace en casa.
La ensalada ya está en la mesa.
Fríe la carne durante cinco minutos y luego añade el vino.
Prefiero arroz con pollo.
Nuestro vecino a menudo come con nosotros los sábados.
¿Dónde has puesto los huevos?
El café negro es para mi abuelo.
Aunque la cocina es pequeña, siempre cocinamos juntos.
Las zanahorias todavía están duras.
Mi hermana compra el pescado y mi hermano compra las verduras.
Dame la sal, por favor.
No tenemos tiempo para un desayuno grande.
El perro ha encontrado un trozo de carne debajo de la mesa.
Solo uso aceite de oliva para la ensalada.
¿Los niños tienen hambre?
Mi madre sirve la sopa en el cuenco azul.
Primero pelamos las patatas, luego cortamos las cebollas.
Este vino es demasiado dulce.
Las galletas deben quedarse en el horno durante diez minutos.
Él dice que no sabe cocinar.
Mañana compraré harina y azúcar en la tienda.
¡Qué pastel tan delicioso!
La nevera está llena de verduras del jardín.
Mi hijo bebe una taza de chocolate caliente.
¿Puedes pelar las zanahorias mientras yo lavo la olla?
Comemos a las ocho.
El vinagre está detrás del aceite.
He hecho demasiada sopa, así que mañana la comeremos otra vez.
Mi abuelo corta el pan muy lentamente.
Abre el vino antes de que vengan los invitados.
El pescado no está en la nevera.
Nuestros amigos tienen una cocina grande con dos hornos.
¿Quién lava los platos esta noche?
Los huevos deben hervir durante siete minutos.
En verano mi madre a menudo hace helado con fruta fresca.
Necesito un cuenco grande para la ensalada.
Las sillas están en el jardín.
Mi hermano cree que la carne está demasiado salada.
Gracias por la receta.
Nos hemos comido todo el pastel en un día.
¿Cuánta leche hay en la botella?
Ella prepara el desayuno mientras los niños duermen.
Las judías verdes son de nuestro jardín.
Sirve el pescado con un trozo de limón.
Mi padre nunca usa una receta, pero su sopa siempre sabe bien.
El vaso está casi lleno.
Quisiera un trozo de pastel con nata.
El gato duerme en la silla junto al horno.
Tenemos que limpiar la nevera el fin de semana.
¿Los niños han comido las verduras?
Mi abuela ha traído un pastel y una botella de leche.
La pimienta está junto a la sal.
Cuando la mantequilla esté caliente, añade la harina y remueve lentamente.
Yo cocino y mi hermano limpia.
La cena con nuestros amigos estuvo muy bien.
Puedes usar la sartén pequeña para los huevos.
No hay azúcar en esta mermelada.
Mi hermana quiere saber si la cena está lista.
Las patatas con ajo están deliciosas.
Compramos los huevos a nuestro vecino porque siempre están frescos.
¡Bebe un vaso de agua!
Mi madre ha olvidado el pollo en el horno.
El libro con las recetas está en el cajón.
Los viernes mi padre cocina pescado con arroz.
No puedo abrir esta botella.
Si mañana hace buen tiempo, podemos comer en el jardín con nuestros amigos.
El queso es mejor que el jamón.
Mi hija come pan con jamón en el desayuno.
¿Por qué has comprado tantas cebollas?
Los invitados esperan en el jardín.
Mezcla el aceite con el vinagre y un poco de miel.
Solo tenemos dos tenedores limpios.
Mi abuelo dice que los tomates del jardín saben mejor que los tomates de la tienda.
La pasta está casi lista.
He lavado las manzanas y las naranjas.
¿Comes carne?
Mi hijo ayuda a su abuela en la cocina los sábados.
La sopa caliente es buena en invierno.
Pon los vasos en el armario, por favor.
Hacemos una ensalada grande con huevos, jamón y queso para el almuerzo.
El café huele muy bien.
Nadie sabe dónde está la cuchara de madera.
Después de la cena los niños pueden comer un trozo de chocolate.
Mi hermano ha hecho la salsa sin cebollas.
¿El pescado está fresco?
Caliento el agua para el té.
Toda la familia espera en la mesa, pero el arroz no está listo.
Ella compra pan fresco en el mercado.
El plato azul está roto.
Queremos probar una receta nueva con pollo y verduras.
Mi madre hornea el pan y mi padre hace el café.
Ahora la cocina está limpia y podemos dormir.
