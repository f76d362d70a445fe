// Package shop simulates a made-up web shop that sells house plants, and says
// what SkyWalking's agents would report of it. It sends nothing and reads no
// clock: the same options give the same traffic.
package shop

import (
	"net/http"
	"time"
)

const ms = time.Millisecond

// The addresses are names under .example, which exist only inside spans.
const (
	catalogDB   = "catalog-db.shop.example:3306"
	ordersDB    = "orders-db.shop.example:3306"
	redis       = "redis.shop.example:6379"
	kafka       = "kafka.shop.example:9092"
	paymentAPI  = "api.payments.example:443"
	publicHost  = "www.shop.example"
	orderPlaced = "order-placed"
)

// A page is an endpoint that customers ask for, with its share of the traffic.
type page struct {
	share    float64
	endpoint *endpoint
}

// build describes the shop, from its innermost services out to its pages.
func build() ([]*service, []page) {
	var (
		storefront      = newService("storefront", nodeJS(), 3)
		catalog         = newService("catalog", golang(), 3)
		recommendations = newService("recommendations", python(), 2)
		cart            = newService("cart", golang(), 2)
		orders          = newService("orders", java(), 3)
		inventory       = newService("inventory", java(), 2)
		payments        = newService("payments", java(), 2)
		notifications   = newService("notifications", java(), 2)
	)

	readStock := inventory.route(http.MethodGet, "/stock/{id}", 3*ms,
		query(catalogDB, "SELECT on_hand, reserved FROM stock WHERE plant_id = ?", 2*ms))
	reserveStock := inventory.route(http.MethodPost, "/reservations", 5*ms,
		query(catalogDB, "SELECT on_hand, reserved FROM stock WHERE plant_id = ? FOR UPDATE", 4*ms),
		sometimes(0.02, raise(fault{http.StatusConflict, "OutOfStockException", "the last plant of this size was just sold"})),
		query(catalogDB, "UPDATE stock SET reserved = reserved + ? WHERE plant_id = ?", 6*ms))

	listPlants := catalog.route(http.MethodGet, "/plants", 4*ms,
		cacheRead("GET", "shelf:"),
		sometimes(0.2,
			query(catalogDB, "SELECT id, name, price FROM plants WHERE shelf_id = ? ORDER BY popularity DESC LIMIT ?", 14*ms),
			cacheWrite("SETEX", "shelf:")))
	readPlant := catalog.route(http.MethodGet, "/plants/{id}", 2*ms,
		cacheRead("GET", "plant:"),
		sometimes(0.15,
			query(catalogDB, "SELECT name, price, care_notes FROM plants WHERE id = ?", 3*ms),
			cacheWrite("SETEX", "plant:")))
	searchPlants := catalog.route(http.MethodGet, "/plants/search", 6*ms,
		query(catalogDB, "SELECT id, name, price FROM plants WHERE MATCH (name) AGAINST (?) LIMIT ?", 28*ms),
		sometimes(0.04, query(catalogDB, "SELECT id, name, price FROM plants WHERE care_notes LIKE ? ORDER BY popularity DESC", 480*ms)))

	suggest := recommendations.route(http.MethodGet, "/suggestions/{id}", 6*ms,
		cacheRead("ZRANGE", "bought-with:"),
		work("rank_candidates", 24*ms),
		sometimes(0.008, raise(fault{http.StatusInternalServerError, "KeyError", "'light_level'"})),
		repeat(3, call(readPlant)))

	readCart := cart.route(http.MethodGet, "/carts/{id}", 2*ms,
		cacheRead("HGETALL", "cart:"))
	addItem := cart.route(http.MethodPost, "/carts/{id}/items", 2*ms,
		call(readStock),
		cacheWrite("HINCRBY", "cart:"))
	emptyCart := cart.route(http.MethodDelete, "/carts/{id}", 1*ms,
		cacheWrite("DEL", "cart:"))

	charge := payments.route(http.MethodPost, "/charges", 8*ms,
		post(paymentAPI, "/v1/charges", 190*ms,
			sometimes(0.015, wait(2000*ms), raise(fault{http.StatusGatewayTimeout, "java.net.SocketTimeoutException", "Read timed out"}))),
		sometimes(0.03, raise(fault{http.StatusPaymentRequired, "CardDeclinedException", "the bank declined the card"})),
		query(ordersDB, "INSERT INTO charges (order_id, amount, reference) VALUES (?, ?, ?)", 5*ms))

	confirmOrder := notifications.consumer(orderPlaced, 4*ms,
		query(ordersDB, "SELECT email, language FROM customers WHERE id = ?", 2*ms),
		work("ConfirmationMail.render", 18*ms))

	placeOrder := orders.route(http.MethodPost, "/orders", 10*ms,
		call(readCart),
		call(reserveStock),
		query(ordersDB, "INSERT INTO orders (customer_id, total, state) VALUES (?, ?, ?)", 6*ms),
		call(charge),
		query(ordersDB, "UPDATE orders SET state = ? WHERE id = ?", 4*ms),
		publish(confirmOrder),
		call(emptyCart))
	listOrders := orders.route(http.MethodGet, "/customers/{id}/orders", 5*ms,
		query(ordersDB, "SELECT id, total, state FROM orders WHERE customer_id = ? ORDER BY id DESC LIMIT ?", 7*ms),
		repeat(4, query(ordersDB, "SELECT plant_id, quantity FROM order_lines WHERE order_id = ?", 2*ms)),
		sometimes(0.06, query(ordersDB, "SELECT YEAR(placed_at), SUM(total) FROM archived_orders WHERE email = ? GROUP BY 1", 750*ms)))

	pages := []page{
		{0.24, storefront.route(http.MethodGet, "/", 5*ms, call(listPlants), work("render home", 9*ms))},
		{0.28, storefront.route(http.MethodGet, "/plants/{id}", 5*ms, call(readPlant), call(readStock), call(suggest), work("render plant", 7*ms))},
		{0.15, storefront.route(http.MethodGet, "/search", 4*ms, call(searchPlants), work("render results", 8*ms))},
		{0.09, storefront.route(http.MethodGet, "/cart", 4*ms, call(readCart), repeat(3, call(readPlant)))},
		{0.11, storefront.route(http.MethodPost, "/cart", 3*ms, call(addItem))},
		{0.08, storefront.route(http.MethodPost, "/checkout", 6*ms, call(placeOrder))},
		{0.05, storefront.route(http.MethodGet, "/account/orders", 4*ms, call(listOrders))},
	}
	return []*service{storefront, catalog, recommendations, cart, orders, inventory, payments, notifications}, pages
}
